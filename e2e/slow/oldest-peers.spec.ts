import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { findBrowser } from "sameframe/playwright";
import manifest from "../../package.json" with { type: "json" };
import { RED } from "../support/image.ts";
import { BIN, expectFlashCaptured, FLASHING, INSTALL, run } from "../support/installed.ts";
import { expect, type Project, REPO, test } from "../support/project.ts";

const PATIENTLY = { timeout: 60_000, intervals: [50] };
const VITE = "node_modules/.bin/vite";

// Any Vite may be installed beside the package, but the plugin is promised to work from this one.
const OLDEST = { ...manifest.peerDependencies, vite: "6" };

function oldest(name: string) {
  const [major, minor = 0, patch = 0] = OLDEST[name].match(/\d+/g);
  return `${name}@${major}.${minor}.${patch}`;
}

/** From a copy without scripts, since packing would otherwise build. */
async function install(project: Project) {
  cpSync(`${REPO}/dist`, project.path(".source/dist"), { recursive: true });
  project.write({ ".source/package.json": JSON.stringify({ ...manifest, scripts: {} }) });
  const tarball = (await run(project.root, "npm", "pack", "-s", "./.source")).trim();
  const peers = ["vite", "playwright-core", "@playwright/test"].map(oldest);
  await run(project.root, "npm", ...INSTALL, "--ignore-scripts", `./${tarball}`, ...peers);
}

const COMMAND = `import { defineCommand } from "sameframe";
  import { z } from "zod";
  export const greet = defineCommand({
    name: "greet",
    description: "Greets.",
    args: z.object({ name: z.string() }),
    handler: ({ name }): string => "hello " + name,
  });`;

const spec = (url: string) => `import { writeFileSync } from "node:fs";
  import { expect, test } from "sameframe/playwright";

  test("waits, captures and matchers", async ({ game, page }) => {
    await game.goto("${url}");
    for (const capture of [{}, { source: "screen", via: "browser" }, { source: "screen", via: "html2canvas" }]) {
      const flash = await game.waitFor({ member: "match.flash", value: true }, { on_met: { capture } });
      await expect(flash).toMatchFrame("red");
      await expect(game).toHaveValue("match.flash", false);
      await expect(game).not.toMatchFrame("red");
    }
    await expect(expect(game).toMatchFrame("red")).rejects.toThrow("45000 pixels");
    await expect(game).toMatchFrame("red", { maxDiffPixels: 45000 });
    await expect(page.locator("canvas")).toBeVisible();

    expect(await game.call("greet", { name: "Ada" })).toBe("hello Ada");
    writeFileSync("greet.commands.ts", ${JSON.stringify(COMMAND.replace("hello", "hi"))});
    await expect.poll(() => game.call("greet", { name: "Ada" }), { timeout: 30_000 }).toBe("hi Ada");
    await expect(game).toHaveValue("match.frames", 91, { timeout: 1 });
  });

  test("every load is found, though Playwright may report its worker early", async ({ game }) => {
    for (let load = 0; load < 25; load++) await game.goto("data:text/html,<canvas></canvas><script>document.querySelector('canvas').getContext('2d')</script>" + load);
  });`;

test("the package works with the oldest Playwright and Vite that it allows", async ({
  project,
}) => {
  test.setTimeout(300_000);
  // The old Playwright would look for an old browser of its own.
  process.env.SAMEFRAME_BROWSER = await findBrowser();
  project.write({
    "package.json": '{ "name": "fresh", "type": "module" }',
    "vite.config.js": `import { sameframe } from "sameframe/vite";
      export default { plugins: [sameframe({ build: true })] };`,
    "playwright.config.js": `export default { timeout: 120_000, snapshotPathTemplate: "baselines/{arg}{ext}" };`,
    "index.html": '<!doctype html><canvas></canvas><script type="module" src="/main.js"></script>',
    "main.js": `import { expose } from "sameframe"; ${FLASHING}`,
    "greet.commands.ts": COMMAND,
  });
  const red = new PNG({ width: 300, height: 150 });
  red.data.fill(Buffer.from(RED));
  mkdirSync(project.path("baselines"));
  writeFileSync(project.path("baselines/red.png"), PNG.sync.write(red));
  await install(project);

  const vite = project.start([VITE, "--port", "0"], { NO_COLOR: "1" });
  await expect.poll(() => vite.output.stdout, PATIENTLY).toContain("Local");
  project.write({ "game.spec.js": spec(/Local: +(\S+)/.exec(vite.output.stdout)[1]) });
  expect(await run(project.root, "node_modules/.bin/playwright", "test")).toContain("2 passed");
  expect(await project.api("pages")).toMatchObject({ http: 200 });
  expect(vite.output.stdout + vite.output.stderr).not.toMatch(/reload|error/i);
  vite.child.kill("SIGINT");
  expect((await vite.done).signal).toBe("SIGINT");
  expect(project.descriptorFiles()).toEqual([]);

  await run(project.root, VITE, "build");
  const host = project.start([BIN, "open", "dist"]);
  await expect.poll(() => host.output.stdout + host.output.stderr, PATIENTLY).toContain("ready");
  await expectFlashCaptured(project);
  expect((await project.start([BIN, "greet", "Bo"]).done).stdout).toContain("hi Bo");
});
