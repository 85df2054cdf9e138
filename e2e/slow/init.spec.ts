import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { run } from "../support/installed.ts";
import { canvasGame } from "../support/pages.ts";
import { expect, REPO, test } from "../support/project.ts";

const game = (colour) =>
  canvasGame(`onFrame(() => {
    context.fillStyle = "${colour}";
    context.fillRect(Math.random() * 60, Math.random() * 40, 2, 2);
  });`);

function install(project) {
  mkdirSync(project.path("node_modules/.bin"), { recursive: true });
  for (const name of ["@playwright", "vite", ".bin/vite", ".bin/playwright"])
    symlinkSync(path.join(REPO, "node_modules", name), project.path(`node_modules/${name}`));
  symlinkSync(REPO, project.path("node_modules/sameframe"));
}

const shell = (project, command) => run(project.root, "bash", "-c", `CI= ${command}`);

test("init's test passes at once on a folder, and fails when the game changes", async ({
  project,
}) => {
  project.write({ "index.html": game("red") });
  install(project);
  const { json } = await project.cli("init");
  expect(json.next).toEqual(["npx playwright test"]);
  expect(await shell(project, json.next[0])).toContain("1 passed");
  project.write({ "index.html": game("blue") });
  await expect(shell(project, json.next[0])).rejects.toThrow("against its baseline");
});

test("init's test passes at once on a Vite project that has a Playwright config", async ({
  project,
}) => {
  const theirs = "module.exports = { testDir: 'e2e' };";
  project.write({
    "package.json": JSON.stringify({ scripts: { dev: "vite --base /play/" } }),
    "tsconfig.json": "{}",
    "playwright.config.js": theirs,
    "index.html": game("red"),
  });
  install(project);
  const { json } = await project.cli("init");
  expect(await shell(project, json.next.join(" && "))).toContain("1 passed");
  expect(existsSync(project.path("game-tests/first.game.mts-snapshots"))).toBe(true);
  expect(readFileSync(project.path("playwright.config.js"), "utf8")).toBe(theirs);
});
