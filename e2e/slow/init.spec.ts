import { existsSync, readdirSync, readFileSync } from "node:fs";
import { linkForTests, shell } from "../support/installed.ts";
import { canvasGame } from "../support/pages.ts";
import { expect, test } from "../support/project.ts";

const game = (colour) =>
  canvasGame(`onFrame(() => {
    context.fillStyle = "${colour}";
    context.fillRect(Math.random() * 60, Math.random() * 40, 2, 2);
  });`);

test("init's test passes at once on a folder, and fails when the game changes", async ({
  project,
}) => {
  project.write({ "index.html": game("red") });
  linkForTests(project);
  const { json } = await project.cli("init");
  expect(json.next).toEqual(["npx playwright test"]);
  expect(await shell(project, json.next[0])).toContain("1 passed");
  project.write({ "index.html": game("blue") });
  await expect(shell(project, json.next[0])).rejects.toThrow("against its baseline");
});

test("init's test fails on a blank game, and saves no baseline of it", async ({ project }) => {
  project.write({ "index.html": canvasGame("onFrame(() => context.fillRect(0, 0, 999, 999));") });
  linkForTests(project);
  const { json } = await project.cli("init");
  await expect(shell(project, json.next[0])).rejects.toThrow("is all one colour");
  expect(readdirSync(project.path("tests"))).toHaveLength(1);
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
  linkForTests(project);
  const { json } = await project.cli("init");
  expect(await shell(project, json.next.join(" && "))).toContain("1 passed");
  expect(existsSync(project.path("game-tests/first.game.mts-snapshots"))).toBe(true);
  expect(readFileSync(project.path("playwright.config.js"), "utf8")).toBe(theirs);
});
