import { readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { playwright, resultsOf } from "../support/nested-run.ts";
import { pixiGame } from "../support/pages.ts";
import { expect, REPO, test } from "../support/project.ts";

/** What each kind of bug does, about a second after a key. */
const BUGS = {
  error: 'reportError(new Error("no boss"))',
  asset: 'new Image().src = "boss.png"',
  nan: "ship.x = NaN",
  never: "state.gold = -1",
  dead_loop: "app.ticker.stop(); PIXI.Ticker.system.stop()",
};

const game = (bug) =>
  pixiGame(`const ship = box("Ship", 0xff0000);
    let fuse = 0;
    state.gold = 0;
    addEventListener("keydown", () => (fuse ||= 70));
    app.ticker.add(() => { ship.rotation += 0.1; if (fuse && --fuse === 0) { ${bug}; } });`);

test("a finding's test fails while its bug is there, and passes once it is fixed", async ({
  project,
}) => {
  test.setTimeout(600_000);
  project.link();
  symlinkSync(
    path.join(REPO, "node_modules/@playwright"),
    project.path("node_modules/@playwright"),
  );
  project.write({ "playwright.config.js": "export default { workers: 1, timeout: 120_000 };" });
  const pixi = readFileSync(path.join(REPO, "node_modules/pixi.js/dist/pixi.min.js"), "utf8");
  for (const [kind, bug] of Object.entries(BUGS)) {
    project.write({ [`${kind}/index.html`]: game(bug), [`${kind}/pixi.js`]: pixi });
    const { json } = await project.cli(
      ...["explore", kind, "--frames", "5000", "--max-findings", "1", "--never", "state.gold < 0"],
    );
    expect(json.findings).toMatchObject([{ kind, reproduced: true }]);
    const { test } = json.findings[0];
    project.write({
      [`${kind}.spec.ts`]: test.replace(/test\(.*?, async/, `test("${kind}", async`),
    });
  }
  const run = async () => resultsOf(await playwright(project.root, "test --reporter=json"));

  const broken = await run();
  const causes = {
    error: "no boss",
    asset: "boss.png",
    nan: "NaN",
    never: "gold",
    dead_loop: "frame",
  };
  for (const [kind, cause] of Object.entries(causes))
    expect.soft(broken[kind].errors[0]?.message, kind).toContain(cause);

  for (const kind in BUGS) project.write({ [`${kind}/index.html`]: game("") });
  const fixed = await run();
  for (const kind in BUGS)
    expect.soft(fixed[kind], kind).toMatchObject({ status: "passed", errors: [] });
});
