import { symlinkSync } from "node:fs";
import path from "node:path";
import { playwright, resultsOf } from "../support/nested-run.ts";
import { canvasGame } from "../support/pages.ts";
import { expect, REPO, test } from "../support/project.ts";
import { startSite } from "../support/site.ts";

/** An error fails a test by itself. The tests of the other kinds ask explore, as that of `never` does. */
const ERROR = 'if (code === "ArrowLeft") throw new Error("no boss");';
const NEVER = 'if (code === "ArrowRight") state.gold = -1;';

const game = (bugs) =>
  canvasGame(`state.gold = 0; addEventListener("keydown", ({ code }) => { ${bugs} });`);

test("a finding's test fails while its bug is there, and passes once it is fixed", async ({
  project,
}) => {
  test.setTimeout(240_000);
  project.link();
  symlinkSync(
    path.join(REPO, "node_modules/@playwright"),
    project.path("node_modules/@playwright"),
  );
  project.write({
    "playwright.config.js": "export default { workers: 1, timeout: 120_000 };",
    "game/index.html": game(ERROR + NEVER),
  });
  const { json } = await project.cli(
    ...["explore", "game", "--frames", "5000", "--max-findings", "2", "--never", "state.gold < 0"],
  );
  for (const { kind, test } of json.findings)
    project.write({
      [`${kind}.spec.ts`]: test.replace(/test\(.*?, async/, `test("${kind}", async`),
    });
  const run = async (bugs) => {
    project.write({ "game/index.html": game(bugs) });
    return resultsOf(await playwright(project.root, "test --reporter=json"));
  };
  const passed = { status: "passed", errors: [] };
  const failed = (cause) => ({ errors: [{ message: expect.stringContaining(cause) }] });

  expect(await run(NEVER)).toMatchObject({ error: passed, never: failed("gold") });
  expect(await run(ERROR)).toMatchObject({
    error: failed("no boss"),
    never: passed,
  });
});

test("the CLI plays a game elsewhere, and lets it write there, only with its two flags", async ({
  project,
}) => {
  const site = await startSite();
  const heard = new Set();
  const near = site.route("/far", ({ method }, response) => {
    heard.add(method);
    response.writeHead(200, { "content-type": "text/html" });
    response.end(canvasGame(`fetch("/far", { method: "POST" }).catch(() => {})`));
  });
  // With its final dot the name still leads to the test's server, but is not known to be local.
  const url = near.replace("127.0.0.1", "localhost.");
  const explore = async (...flags) => {
    const { code } = await project.cli("explore", url, "--frames", "10", ...flags);
    return [code === 0, ...heard];
  };
  expect(await explore()).toEqual([false]);
  expect(await explore("--allow-remote")).toEqual([true, "GET"]);
  expect(await explore("--allow-remote", "--allow-requests")).toEqual([true, "GET", "POST"]);
  site.close();
});
