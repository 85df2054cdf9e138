import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import { PNG } from "pngjs";
import { attach, findBrowser } from "sameframe/playwright";
import { SHOOTER } from "./fixture-run/pages.ts";
import { decode, RED } from "./support/image.ts";
import { run } from "./support/installed.ts";
import { attached, playwright, resultsOf, statusesOf } from "./support/nested-run.ts";
import { canvasGame } from "./support/pages.ts";
import { QUICK_PAGES } from "./support/quick-pages.ts";
import { expect, test } from "./support/test.ts";

/** A user's project with one spec file. It sits in this package, so it can import it by name. */
function project(folder, spec, more = {}) {
  mkdirSync(folder, { recursive: true });
  const config = {
    fullyParallel: true,
    workers: 1,
    snapshotPathTemplate: "baselines/{arg}{ext}",
    use: { launchOptions: { args: [QUICK_PAGES] } },
  };
  writeFileSync(
    path.join(folder, "playwright.config.mjs"),
    `export default ${JSON.stringify({ ...config, ...more, outputDir: "results" })}`,
  );
  writeFileSync(
    path.join(folder, "game.spec.mjs"),
    `import { test, expect } from "sameframe/playwright";\n${spec}`,
  );
  return (command, variables) => playwright(folder, command, variables);
}

test("frames are compared with baselines as Playwright's snapshots are @slow", async ({
  site,
}, testInfo) => {
  test.slow();
  const run = project(
    testInfo.outputPath("project"),
    `const url = "${site.page(SHOOTER)}?";
    // After a failure that was not announced, Playwright starts a new worker and browser.
    test.beforeEach(() => test.fail(test.info().config.updateSnapshots !== "changed"));
    test("flash", async ({ game }) => {
      await game.goto(url + process.env.FLASH);
      await expect(await game.waitFor({ member: "state.flash", value: true }, { on_met: { capture: {} } })).toMatchFrame("flash");
    });
    test("ship", async ({ game }) => {
      await game.goto(url + "clock&" + process.env.SHIP);
      await expect(game).toMatchFrame("ship.png", { mask: [game.getByLabel("Clock")] });
      await expect(game.getByLabel("Ship")).toMatchFrame();
      await expect(game).toMatchFrame(undefined, { width: 50 });
      await expect(game).toMatchFrame("loose.png", { maxDiffPixels: 1000 });
    });`,
  );
  const baseline = testInfo.outputPath("project/baselines/ship.png");
  const missing = resultsOf(await run("test --reporter=json"));
  expect(missing.flash.errors[0].message).toMatch(
    /A snapshot doesn't exist at .*flash.png, writing actual/,
  );
  expect(decode(readFileSync(baseline)).at(180, 80)).toEqual([255, 0, 255, 255]);
  const unnamed = testInfo.outputPath("project/baselines/ship-frame-2.png");
  expect(decode(readFileSync(unnamed)).width).toBe(50);

  const changes = { FLASH: "late=1", SHIP: "shift=1" };
  const changed = resultsOf(await run("test --reporter=json", changes));
  expect(statusesOf(changed)).toEqual({ flash: "failed", ship: "failed" });
  expect(changed.ship.errors[0].message).toMatch(/Frame \d+ against its baseline.*40 pixels/s);
  expect(decode(attached(changed.ship, "ship-diff.png")).at(1, 20)).toEqual(RED);

  const actual = attached(changed.ship, "ship-actual.png");
  for (const shard of [1, 2]) {
    const variables = { ...changes, PLAYWRIGHT_BLOB_OUTPUT_FILE: `blobs/${shard}.zip` };
    await run(`test --update-snapshots --shard=${shard}/2 --reporter=blob`, variables);
  }
  const merged = resultsOf(await run("merge-reports blobs --reporter=json"));
  expect(statusesOf(merged)).toEqual({ flash: "passed", ship: "passed" });
  expect(readFileSync(baseline)).toEqual(actual);
});

test("with no tolerance in the call or the config, one level of one edge pixel fails", async ({
  site: _,
}, testInfo) => {
  /** Black, a grey column, then white, which Playwright takes for an antialiased edge. */
  const edge = (grey, options = {}) => {
    const image = new PNG({ width: 7, height: 7 });
    for (let at = 0; at < 49; at++) {
      const level = at === 24 ? grey : ([0, 0, 0, 128][at % 7] ?? 255);
      image.data.set([level, level, level, 255], at * 4);
    }
    return PNG.sync.write(image, options);
  };
  const capture = (png) => JSON.stringify({ encoding: "png", base64: png.toString("base64") });
  const run = project(
    testInfo.outputPath("project"),
    `const [same, other] = [${capture(edge(128, { colorType: 2 }))}, ${capture(edge(129))}];
    test("saved otherwise", () => expect(same).toMatchFrame("an edge"));
    test("negated", () => expect(other).not.toMatchFrame("an edge"));
    test("tolerated", () => expect(other).toMatchFrame("an edge", { threshold: 0.1 }));
    test("changed", () => expect(other).toMatchFrame("an edge"));`,
    {
      projects: [
        { name: "plain" },
        { name: "loose", expect: { toMatchSnapshot: { maxDiffPixels: 1 } } },
        { name: "blind", ignoreSnapshots: true },
      ],
    },
  );
  const baseline = testInfo.outputPath("project/baselines/an-edge.png");
  mkdirSync(path.dirname(baseline));
  writeFileSync(baseline, edge(128));
  const { changed, ...others } = resultsOf(await run("test --project=plain --reporter=json"));
  expect(Object.values(statusesOf(others))).toEqual(["passed", "passed", "passed"]);
  expect(changed.errors[0].message).toContain("1 of its pixels");
  expect(decode(attached(changed, "an-edge-diff.png")).at(3, 3)).toEqual(RED);
  expect(await run("test -g changed --project=loose --project=blind")).toContain("2 passed");
  await run("test -g changed --project=plain --update-snapshots");
  expect(readFileSync(baseline)).toEqual(edge(129));
});

test("the package works beside another copy of Playwright Test @slow", async ({
  site,
}, testInfo) => {
  const folder = testInfo.outputPath("project");
  project(folder, `test("opens", ({ game }) => game.goto("${site.page(canvasGame())}"));`);
  // Node tells modules apart by their paths. The package sees the repository's copy.
  for (const name of ["playwright", "@playwright/test"]) {
    const to = path.join(folder, "node_modules", name);
    cpSync(path.resolve("node_modules", name), to, { recursive: true });
  }
  const own = ["node_modules/@playwright/test/cli.js", "test"];
  expect(await run(folder, "node", ...own)).toContain("1 passed");

  // This program has loaded a copy that the package cannot find.
  const program = `await import("@playwright/test");
    const { attach, test } = await import("sameframe/playwright");
    try { test("", () => {}); } catch (error) { console.log(typeof attach, error.message); }`;
  expect(await run(folder, "node", "--input-type=module", "-e", program)).toMatch(
    /^function .*keep one copy.*second time/,
  );
});

test("a remote browser runs the game, and files are written on the caller's side", async ({
  site,
  captureDir,
}) => {
  const server = await chromium.launchServer({
    executablePath: await findBrowser(),
    host: "127.0.0.1",
  });
  const off = (flags) => flags.find((flag) => flag.startsWith("--disable-features=")).split(/[=,]/);
  expect(off([QUICK_PAGES]), "the suite's flag replaces Playwright's").toEqual(
    expect.arrayContaining(off(server.process().spawnargs)),
  );
  const browser = await chromium.connect(server.wsEndpoint());
  const game = await attach(await browser.newPage(), { clock: "stepped", captureDir });
  await game.goto(
    site.page(
      canvasGame(`onFrame(() => { context.fillStyle = "red"; context.fillRect(0, 0, 9, 9); })`),
    ),
  );
  const on_met = { capture: { source: "screen", save_path: "remote.png" } };
  const { capture } = await game.waitFor({ member: "Time.frameCount", value: 50 }, { on_met });
  expect(capture).toMatchObject({ frame: 50, via: "browser" });
  expect(existsSync(path.join(captureDir, "remote.png"))).toBe(true);
  expect(decode(capture).at(4, 4)).toEqual(RED);
  await server.close();
  expect(await game.exec("editor_status")).toMatchObject({ errorCode: "page_closed" });
});
