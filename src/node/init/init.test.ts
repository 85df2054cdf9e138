import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { initProject } from "./init.ts";

vi.mock("../browser.ts", () => ({
  findBrowser: async () => undefined,
  browserOnPath: () => undefined,
}));

function project(manifest, files = {}) {
  const root = mkdtempSync(path.join(tmpdir(), "sameframe-init-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const all = { "package.json": `\uFEFF${JSON.stringify(manifest)}`, ...files };
  for (const [file, text] of Object.entries(all)) {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), text);
  }
  return root;
}

test.each([
  ["vite --config vite/dev.mjs", /^npm run dev -- --port \d+ --strictPort$/],
  ["node log.js & cross-env A=1 vite", /--strictPort$/],
  ["webpack serve --open", /-- --port \d+ --no-open$/],
  ["parcel src/index.html", /-- --port \d+$/],
])("the script %j is started on a port of the tests' own", async (dev, command) => {
  const { game } = await initProject(project({ scripts: { dev } }));
  expect(game).toMatchObject({ command: expect.stringMatching(command), isOwnPort: true });
});

test.each([
  ["http-server -p 8123", {}],
  ["python3 -m http.server 8123", {}],
  ["node server.js", { "server.js": "const port = process.env.PORT || 8123;" }],
  ["node server.js", { "server.js": "app.listen(8123)" }],
])("the script %j keeps the port that it names", async (start, files) => {
  const { game } = await initProject(project({ scripts: { start } }, files));
  expect(game).toMatchObject({ command: "npm run start", url: "http://localhost:8123" });
});

test.each([
  ["8.3.8", false],
  ["8.4.0", true],
  ["10.0.0", true],
])("Vite %s is let past its lock only if it has one", async (version, bypasses) => {
  const vite = { "node_modules/vite/package.json": JSON.stringify({ version }) };
  const { game } = await initProject(project({ scripts: { dev: "vite" } }, vite));
  expect(game.command.endsWith("--bypass-lock")).toBe(bypasses);
});

test("a build wins over its sources, which alone are refused", async () => {
  const manifest = { scripts: { build: "rollup -c" }, devDependencies: { rollup: "4" } };
  const source = { "index.html": '<script src="bundle.js"></script>' };
  await expect(initProject(project(manifest, source))).rejects.toThrow("Build it first");
  const built = project(manifest, { ...source, "dist/index.html": "" });
  expect((await initProject(built)).game).toEqual({ folder: "dist", page: "/" });
});

test("the files suit the project's language, and keep out of another runner's way", async () => {
  const written = async (manifest, files) =>
    (await initProject(project(manifest, { "index.html": "", ...files }))).written;
  expect(await written({})).toEqual(["tests/first.spec.mjs", "playwright.config.mjs"]);
  expect(
    await written({ type: "module", devDependencies: { vitest: "4" } }, { "tsconfig.json": "" }),
  ).toEqual(["game-tests/first.game.ts", "playwright.config.ts"]);
});

test("it lists what is missing, and a second run changes nothing", async () => {
  const root = project({ dependencies: { "a-game-engine": "1" } }, { "yarn.lock": "" });
  const { next, config } = await initProject(root, "localhost:3000/play?level=2");
  expect(next[0]).toBe("yarn install");
  expect(next.slice(-2)).toEqual(["npx playwright install chromium", "npx playwright test"]);
  const file = path.join(root, "tests/first.spec.mjs");
  expect(readFileSync(file, "utf8")).toContain('goto("/play?level=2")');
  writeFileSync(file, "mine");
  expect(await initProject(root)).toMatchObject({ config, written: [] });
  expect(readFileSync(file, "utf8")).toBe("mine");
});
