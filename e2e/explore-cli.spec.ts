import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { canvasGame } from "./support/pages.ts";
import { CLI, expect, test } from "./support/project.ts";

const MARKUP = '</pre><img src=x onerror="document.title=1">\x1b[2J`';

/** Its first key or press throws a message that looks like markup and has an escape code. */
const THROWER = canvasGame(`
  onFrame(() => context.fillText("Play", 2, 20));
  const fail = () => { throw new Error(${JSON.stringify(MARKUP).replace("<", "\\x3c")}); };
  addEventListener("keydown", fail);
  addEventListener("pointerdown", fail);`);

test("explore reports a finding in the terminal and as one page, where the game's text stays text", async ({
  project,
  page,
}) => {
  project.write({ "game/index.html": THROWER });
  const { code, stdout, stderr } = await project.cli(
    ..."explore game --frames 2000 --max-findings 1 --text".split(" "),
  );
  expect(code).toBe(1);
  expect(stdout).toMatch(/^1\. Uncaught error: .*<img src=x.*\\x1b\[2J.*after 1 input/s);
  expect(stdout + stderr).not.toContain("\x1b");

  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`${pathToFileURL(/^Report: (.*)/m.exec(stdout)[1])}`);
  await expect(page).toHaveTitle(/^1 finding/);
  expect(await page.getByRole("heading", { level: 3 }).textContent()).toContain(MARKUP);
  await expect(page.locator(".failed img")).not.toHaveJSProperty("naturalWidth", 0);
  expect(requests.filter((url) => !url.startsWith("data:"))).toEqual([page.url()]);

  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  const [, file] = /Replay: npx sameframe replay (.*)/.exec(stdout);
  const read = (path) => JSON.parse(readFileSync(path, "utf8"));
  expect(read(await (await downloading).path())).toEqual(read(project.path(file)));
  expect((await project.cli("replay", file)).stdout).toContain("<img src=x");
});

test("Ctrl-C keeps what was found", async ({ project }) => {
  project.write({ "game/index.html": THROWER });
  const { child, output, done } = project.start([CLI, "explore", "game", "--seconds", "600"]);
  await expect.poll(() => output.stderr, { timeout: 60_000 }).toContain("Found: Uncaught error");
  child.kill("SIGINT");
  const { code, stdout } = await done;
  const { stopped, findings, reportFile } = JSON.parse(stdout);
  expect([code, stopped, findings[0].kind]).toEqual([130, "aborted", "error"]);
  expect(readFileSync(reportFile, "utf8")).toContain("It was interrupted.");
});

test("--from starts where a recording ends, and --ignore leaves a known failure out", async ({
  project,
}) => {
  project.write({ "game/index.html": THROWER });
  const explore = (...words) => project.cli("explore", "game", "--max-findings", "1", ...words);
  const [{ recordingFile }] = (await explore()).json.findings;
  const from = ["--from", recordingFile, "--frames", "0"];
  expect(await explore(...from)).toMatchObject({
    code: 1,
    json: { findings: [{ kind: "error", inputs: 0, reproduced: true }] },
  });
  expect(await explore(...from, "--ignore", "onerror")).toMatchObject({ code: 0 });
});

test("a clean game passes, and bad usage is refused before it is played", async ({ project }) => {
  project.write({ "game/index.html": canvasGame(), "mine/report.html": "Our sales" });
  const explore = (...words) => project.cli("explore", "game", "--frames", "100", ...words);
  expect(await explore()).toMatchObject({ code: 0, json: { findings: [], stopped: "frames" } });
  for (const [words, cause] of [
    [["--never", "{member: x}"], "not JSON"],
    [["--never", "state.x <"], "never"],
    [["--seconds", "soon"], "Give a number"],
    [["--out", "mine"], "not a report of an earlier run"],
  ]) {
    expect(await explore(...words)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
  }
  expect(readFileSync(project.path("mine/report.html"), "utf8")).toBe("Our sales");
});
