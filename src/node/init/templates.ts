import type { GameServer } from "./game-server.ts";

/** Where the game's tests go. `suffix` ends a test file's name, before its extension. */
export interface TestLayout {
  folder: string;
  suffix: "spec" | "game";
}

export const CONFIG_HEADING = "// Runs the game's tests with sameframe.";

const text = JSON.stringify;

export function configSource(server: GameServer, tests: TestLayout, isTyped: boolean): string {
  const typed = isTyped && "folder" in server;
  const lines = [
    CONFIG_HEADING,
    'import { defineConfig } from "@playwright/test";',
    typed && 'import type { GameOptions } from "sameframe/playwright";',
    "",
    `export default defineConfig${typed ? "<GameOptions>" : ""}({`,
    `  testDir: ${text(tests.folder)},`,
    tests.suffix === "game" && '  testMatch: "*.{game,spec}.*{js,ts}",',
    "  // A test's first run saves its baseline images. In CI, a missing one is a failure.",
    '  updateSnapshots: process.env.CI ? "none" : "missing",',
    "  use: {",
    "folder" in server
      ? `    gameFolder: ${text(server.folder)},`
      : `    baseURL: ${text(server.url)},`,
    "    // A game that shows the time then looks the same on every machine.",
    '    timezoneId: "UTC",',
    "  },",
    ...serverLines(server),
    "});",
    "",
  ];
  return lines.filter((line) => line !== false).join("\n");
}

function serverLines(server: GameServer): string[] {
  if ("folder" in server || !server.command) return [];
  return [
    "  webServer: {",
    `    command: ${text(server.command)},`,
    `    port: ${new URL(server.url).port || 80},`,
    ...(server.isOwnPort ? [] : ["    reuseExistingServer: !process.env.CI,"]),
    "  },",
  ];
}

export function firstTestSource({ page }: GameServer): string {
  return `import { expect, test } from "sameframe/playwright";

test("the game starts", async ({ game }) => {
  await game.goto(${text(page)});
  // Time moves only when the test moves it, so this is the same frame on every run.
  await game.step(120);
  await expect(game).not.toBeBlank();
  await expect(game).toMatchFrame("start.png");

  // Play on from here, as in:
  // await game.getByText("Play").click();
  // await game.press("ArrowRight", { frames: 30 });
  // await expect(game).toMatchFrame("playing.png");
});
`;
}
