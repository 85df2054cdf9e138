import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import { PNG } from "pngjs";
import { attach, findBrowser } from "sameframe/playwright";
import { decode, RED } from "./support/image.ts";
import { ownEnvironment } from "./support/installed.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { QUICK_PAGES } from "./support/quick-pages.ts";
import { expect, test } from "./support/test.ts";

const PLAYWRIGHT = path.resolve("node_modules/@playwright/test/cli.js");

/** A user's project with one spec file. It sits in this package, so it can import it by name. */
function project(folder, spec, more = {}) {
  mkdirSync(folder, { recursive: true });
  const config = {
    fullyParallel: true,
    workers: 1,
    snapshotPathTemplate: "baselines/{arg}{ext}",
    use: { launchOptions: { args: ["--mute-audio", "--disable-partial-raster"] } },
  };
  writeFileSync(
    path.join(folder, "playwright.config.mjs"),
    `export default ${JSON.stringify({ ...config, ...more, outputDir: "results" })}`,
  );
  writeFileSync(
    path.join(folder, "game.spec.mjs"),
    `import { test, expect } from "sameframe/playwright";\n${spec}`,
  );
  return (command, variables = {}) =>
    new Promise((resolve) => {
      const options = {
        cwd: folder,
        env: { ...ownEnvironment(), ...variables },
        maxBuffer: 1e8,
      };
      execFile("node", [PLAYWRIGHT, ...command.split(" ")], options, (_, stdout) =>
        resolve(stdout),
      );
    });
}

/** Each test's result by its title, from the JSON reporter's output. */
function resultsOf(output) {
  const report = JSON.parse(output.slice(output.indexOf('{\n  "config"')));
  expect(report.errors).toEqual([]);
  const specsOf = ({ specs = [], suites = [] }) => [...specs, ...suites.flatMap(specsOf)];
  return Object.fromEntries(
    specsOf(report).map(({ title, tests }) => [title, tests[0].results[0]]),
  );
}

const statusesOf = (results) =>
  Object.fromEntries(Object.entries(results).map(([title, { status }]) => [title, status]));
const attached = (result, name) =>
  readFileSync(result.attachments.find((file) => file.name === name).path);

/** A ship that flies right, a flash on frame 20, and a clock that differs on every load. */
const SHOOTER = pixiGame(
  `
  const query = new URLSearchParams(location.search);
  const [ship, flash] = [box("Ship", 0xff0000, Number(query.get("shift")), 10), box("Flash", 0xffffff, 0, 50, 50)];
  box("Clock", crypto.getRandomValues(new Uint32Array(1))[0] >>> 8, 170, 70).visible = query.has("clock");
  const score = app.stage.addChild(new PIXI.Text({ label: "Score", text: "", style: { fontSize: 1 }, x: -50 }));
  state.n = 0;
  addEventListener("keydown", () => { ship.y += 10 * Math.random(); console.log("dodged"); });
  app.ticker.add(() => {
    ship.x++;
    score.text = "Score " + ++state.n;
    state.flash = flash.visible = state.n === 20 + Number(query.get("late"));
    if (query.has("crash") && state.n === 5) setTimeout(() => { throw new Error("lost save"); });
  });`,
  { html: "<p>Hello</p>" },
);

test("frames are compared with baselines as Playwright's snapshots are", async ({
  site,
}, testInfo) => {
  test.slow();
  const run = project(
    testInfo.outputPath("project"),
    `const url = "${site.page(SHOOTER)}?";
    test("flash", async ({ game }) => {
      await game.goto(url + process.env.FLASH);
      await expect(await game.waitFor({ member: "state.flash", value: true }, { on_met: { capture: {} } })).toMatchFrame("flash");
    });
    test("ship", async ({ game }) => {
      await game.goto(url + "clock&" + process.env.SHIP);
      await expect(game).toMatchFrame("ship.png", { mask: [game.getByLabel("Clock")] });
      await expect(game.getByLabel("Ship")).toMatchFrame();
      await expect(game).toMatchFrame("loose.png", { maxDiffPixels: 1000 });
    });`,
  );
  const baseline = testInfo.outputPath("project/baselines/ship.png");
  const missing = resultsOf(await run("test --reporter=json"));
  expect(missing.flash.errors[0].message).toMatch(
    /A snapshot doesn't exist at .*flash.png, writing actual/,
  );
  expect(decode(readFileSync(baseline)).at(180, 80)).toEqual([255, 0, 255, 255]);

  const changes = { FLASH: "late=1", SHIP: "shift=1" };
  const changed = resultsOf(await run("test --reporter=json", changes));
  expect(statusesOf(changed)).toEqual({ flash: "failed", ship: "failed" });
  expect(changed.ship.errors[0].message).toMatch(/Frame \d+ against its baseline.*40 pixels/s);
  expect(decode(attached(changed.ship, "ship-diff.png")).at(1, 20)).toEqual(RED);

  await run("test --update-snapshots", changes);
  const passing = { flash: "passed", ship: "passed" };
  await run("test --shard=1/2 --reporter=blob", {
    ...changes,
    PLAYWRIGHT_BLOB_OUTPUT_FILE: "blobs/1.zip",
  });
  await run("test --shard=2/2 --reporter=blob", {
    ...changes,
    PLAYWRIGHT_BLOB_OUTPUT_FILE: "blobs/2.zip",
  });
  expect(statusesOf(resultsOf(await run("merge-reports blobs --reporter=json")))).toEqual(passing);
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

test("matchers retry, commands are steps, and a failure brings what replays it", async ({
  site,
  page,
}, testInfo) => {
  test.slow();
  const url = site.page(SHOOTER);
  const run = project(
    testInfo.outputPath("project"),
    `test.use({ seed: 7 });
    test("matchers", async ({ game, page, launchOptions }) => {
      expect(launchOptions.args).toEqual(["--mute-audio", "--disable-partial-raster"]);
      await game.goto("${url}");
      expect(await game.status()).toMatchObject({ clock: "stepped", seed: 7 });
      await expect(game.getByLabel("Flash")).toBeVisible();
      await expect(game).toHaveValue("state.n", 20, { timeout: 1 });
      await expect(game.getByLabel("Flash")).toBeHidden();
      await expect(game.getByLabel("Score")).toHaveText(/ 3\\d$/);
      await expect(game.getByLabel("Ship")).not.toHaveValue("x", 30);
      await expect(game.getByLabel("Score")).not.toBeClickable();
      await expect(game).toMeet(() => state.n === 100);
      await expect(expect(game.getByLabel("Score")).toBeVisible({ visible: false })).rejects.toThrow(/visible.*timeout/s);
      await expect(expect(game.getByType("Container")).not.toHaveValue("x", -1)).rejects.toThrow("several");
      await expect(expect(game.getByType("Container")).toHaveValue("alpha", 1)).rejects.toThrow("several");
      await expect(page.getByText("Hello")).toBeVisible();
      await expect(page.getByText("Hello")).not.toHaveText("Goodbye");
      await expect(expect(page.getByText("Hello")).toBeHidden({ timeout: 50 })).rejects.toThrow("Hello");
      await expect(expect(await game.waitFor(() => true)).toMatchFrame()).rejects.toThrow("on_met");
      const { absolutePath } = await game.call("capture_game_view", { save_path: "own.png" });
      expect(absolutePath).toBe(test.info().outputPath("own.png"));
    });
    test("fails", async ({ game }) => {
      await game.goto("${url}");
      await game.call("editor_step", { frames: 3 });
      await game.call("simulate_key", { key: "Space" });
      await expect(game).toHaveValue("state.n", -1, { timeout: 500 });
    });
    test("never ready", async ({ game }) => {
      await game.page.goto("${site.page("<script>sameframe.holdReady(new Promise(() => {}))</script><body bgcolor=red>")}");
      await game.ready({ timeout: 1 });
    });
    const crash = async ({ game }) => {
      await game.goto("${url}?crash");
      await game.call("editor_step", { frames: 9 });
    };
    test("crashes", crash);
    test.describe(() => {
      test.use({ allowGameErrors: true });
      test("may crash", crash);
    });`,
  );
  const results = resultsOf(await run("test --reporter=json"));
  expect(results.matchers.errors).toEqual([]);
  expect(statusesOf(results)).toEqual({
    matchers: "passed",
    fails: "failed",
    "never ready": "failed",
    crashes: "failed",
    "may crash": "passed",
  });
  expect(results.crashes.errors[0].message).toMatch(/uncaught error: .*lost save/);
  expect(results.crashes.errors[0].message.match(/at .*\?crash/g)).toHaveLength(1);

  expect(decode(attached(results["never ready"], "last-frame.png")).at(1, 1)).toEqual(RED);

  const { fails } = results;
  expect(fails.errors[0].message).toMatch(/state.n equals -1.*last value was 36.*30 frames ran/s);
  expect(fails.steps.map(({ title }) => title)).toEqual([
    'editor_step {"frames":3}',
    'simulate_key {"key":"Space"}',
  ]);
  expect(`${attached(fails, "console.json")}`).toContain("dodged");
  expect(JSON.parse(attached(fails, "scene.json"))).toHaveProperty("frame");

  const { seed, frame } = JSON.parse(attached(fails, "seed.json"));
  const game = await attach(page, { clock: "stepped", seed });
  await game.goto(url);
  const { endFrame } = await game.call("play_input", {
    timeline: `${attached(fails, "input-timeline.json")}`,
  });
  if (endFrame < frame) await game.call("editor_step", { frames: frame - endFrame });
  const replayed = await game.call("capture_game_view", { source: "screen" });
  expect(replayed.frame).toBe(frame);
  expect(decode(replayed).data.equals(decode(attached(fails, "last-frame.png")).data)).toBe(true);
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
