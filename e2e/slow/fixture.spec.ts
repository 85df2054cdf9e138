import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { MUST_FAIL } from "../fixture-run/must-fail.ts";
import { SHOOTER } from "../fixture-run/pages.ts";
import { decode, RED } from "../support/image.ts";
import { attached, playwright, resultsOf } from "../support/nested-run.ts";
import { expect, test } from "../support/test.ts";

// These tests read the report of one run of the project in fixture-run.
test.describe.configure({ mode: "serial" });

let results = {};
test.beforeAll(async ({ browserName: _ }, { project }) => {
  test.setTimeout(300_000);
  const folder = path.join(import.meta.dirname, "../fixture-run");
  const RESULTS = path.join(project.outputDir, "fixture-run");
  // Playwright would otherwise wait five more seconds for a snapshot of the page that hangs.
  const variables = { RESULTS, PLAYWRIGHT_NO_COPY_PROMPT: "1" };
  results = resultsOf(await playwright(folder, "test --reporter=json", variables));
});

const errorsOf = (title) =>
  stripVTControlCharacters(results[title].errors.map(({ message }) => message).join("\n"));
const annotationsOf = (title, type) =>
  results[title].annotations.flatMap((note) => (note.type === type ? note.description : []));

test("each test that must fail does, with its cause, and its control passes", () => {
  for (const [title, { cause }] of Object.entries(MUST_FAIL)) {
    expect.soft(results[title].status, title).toBe("failed");
    expect.soft(errorsOf(title), title).toMatch(cause);
    expect.soft(errorsOf(`control: ${title}`), title).toBe("");
    expect.soft(results[`control: ${title}`].status, title).toBe("passed");
  }
});

test("matchers retry, and a game may be allowed its errors", () => {
  for (const title of ["matchers", "may throw"])
    expect(results[title]).toMatchObject({ status: "passed", errors: [], annotations: [] });
});

test("a test that times out says what the game was waiting for", () => {
  expect(errorsOf("times out in a wait")).toMatch(
    /timed out before.*frame \d+.*state.lives equals 0 was not met: the last value was 3/,
  );
  const title = "times out before the game is ready";
  expect(errorsOf(title)).toMatch(/timed out before.*not ready, and waited for: .*promise/);
  expect(decode(attached(results[title], "last-frame.png")).at(1, 1)).toEqual(RED);
});

test("what may keep a run from repeating is in the report and in failures, and fails nothing", () => {
  expect(results.unrepeatable).toMatchObject({ status: "passed", errors: [] });
  expect(annotationsOf("unrepeatable", "warning")).toEqual([
    expect.stringContaining("re-arming"),
    expect.stringContaining("clamped"),
  ]);
  // The last two have reloaded since.
  const socket = /may not repeat.*socket since frame 50/;
  for (const title of ["unrepeatable", "unrepeatable frame", "times out in a wait"])
    expect(annotationsOf(title, "uncontrolled"), title).toEqual([expect.stringMatching(socket)]);
  for (const title of ["unrepeatable frame", "times out in a wait"]) {
    expect(errorsOf(title)).toMatch(socket);
    expect(errorsOf(title)).toContain("re-arming");
  }
});

test("commands are steps, and a failure brings what replays it", async ({ open }) => {
  const { fails } = results;
  expect(errorsOf("fails")).toMatch(/state.n equals -1.*last value was 36.*30 frames ran/s);
  expect(fails.steps.map(({ title }) => title)).toEqual([
    'editor_step {"frames":3}',
    'simulate_key {"key":"Space"}',
  ]);
  expect(fails.steps.map(({ steps }) => steps[0].title)).toEqual([
    'frame 4 → {"stepped":3}',
    expect.stringMatching(/^frame 6 → /),
  ]);
  expect(`${attached(fails, "console.json")}`).toContain("dodged");
  expect(JSON.parse(attached(fails, "scene.json"))).toHaveProperty("frame");

  expect(decode(attached(fails, "filmstrip.png")).width).toBe(1200);
  expect(`${attached(results["times out in a wait"], "recording.json")}`).toContain(
    "set_time_settings",
  );

  const { seed, frame } = JSON.parse(attached(fails, "seed.json"));
  const game = await open(SHOOTER, { clock: "stepped", seed });
  const { endFrame } = await game.call("play_input", {
    timeline: `${attached(fails, "input-timeline.json")}`,
  });
  if (endFrame < frame) await game.call("editor_step", { frames: frame - endFrame });
  const replayed = await game.call("capture_game_view", { source: "screen" });
  expect(replayed.frame).toBe(frame);
  expect(decode(replayed).data.equals(decode(attached(fails, "last-frame.png")).data)).toBe(true);
});
