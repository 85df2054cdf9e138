import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

/** `state.n` counts the frames since the last `rewind`, and `state.door` is open on some of them. */
const COUNTER = canvasGame(`
  const rewind = () => Object.assign(state, { n: 0, door: false });
  rewind();
  sameframe.registerCommand({ name: "rewind", description: "Starts again.", handler: () => void rewind() });
  onFrame(() => { state.door = [2, 3, 6, 7, 8, 9].includes(++state.n); });
`);

const n = (op, value) => ({ member: "state.n", op, value });
const DOOR = { member: "state.door", value: true };

async function run(game, condition, options = {}) {
  await game.call("rewind");
  return game.call("wait_for", { condition, timeout_frames: 20, report: ["state.n"], ...options });
}

test("a timeout says which part did not hold, its value, the frames run, any game error and what is uncontrolled", async ({
  open,
  page,
}) => {
  const game = await open(COUNTER, { clock: "stepped" });
  await page.evaluate(`void setTimeout(() => { throw new Error("lost save"); }, 30)`);
  await page.evaluate(`new EventSource("/news").close()`);
  const result = await run(
    game,
    { all: [n("greaterThan", 0), { ...DOOR, for_frames: 5 }] },
    { report: ["state.nn"] },
  );
  expect(result).toMatchObject({
    state: "timedOut",
    framesObserved: 20,
    value: [20, false],
    report: {},
  });
  expect(result.reportErrors["state.nn"]).toContain('Did you mean "n"');
  expect(result.note).not.toContain("all[0]");
  for (const fact of [
    "condition.all[1] (state.door equals true) did not hold: the last value was false",
    `last changed on frame ${result.frame - 10}`,
    "longest run of condition.all[1] was 4 of 5 frames",
    "20 frames ran",
    "Error: lost save",
    "the clock does not control: socket",
  ]) {
    expect(result.note).toContain(fact);
  }
  expect(await run(game, () => state.n > 2 && !state.door)).toMatchObject({
    state: "met",
    report: { "state.n": 4 },
  });
  // These frames are over 600 s of game time, the most that timeout_s can be.
  await game.call("set_time_settings", { settings: { fixedDeltaTime: 1 }, confirm: true });
  expect(await run(game, n("equals", 2500), { timeout_frames: 3000 })).toMatchObject({
    state: "met",
  });
});

test("a target is waited for until it is visible, clickable or hidden", async ({ open }) => {
  const game = await open(
    pixiGame(`state.n = 0;
      const steps = {
        3: () => Object.assign(box("Button", 0xff0000), { alpha: 0, eventMode: "static", hp: 5 }),
        5: () => { box("Cover", 0x00ff00).eventMode = "static"; app.stage.children[0].alpha = 0.3; },
        7: () => { app.stage.children[0].alpha = 1; },
        9: () => app.stage.children[1].destroy(),
        11: () => { app.stage.children[0].visible = false; },
      };
      app.ticker.add(() => steps[++state.n]?.());`),
    { clock: "stepped" },
  );
  const until = async (rest) =>
    (await game.waitFor({ target: "/Button", ...rest }, { report: ["state.n", "hp"] })).report;
  expect(await until({ is: "visible" })).toEqual({ "state.n": 5, hp: 5 });
  expect(await until({ is: "visible", min_alpha: 0.9 })).toMatchObject({ "state.n": 7 });
  await expect(
    game.waitFor({ target: "/Button", is: "clickable" }, { timeout_frames: 1 }),
  ).rejects.toThrow("Cover");
  expect(await until({ is: "clickable" })).toMatchObject({ "state.n": 9 });
  expect(await until({ is: "hidden" })).toMatchObject({ "state.n": 11 });
});

test("a malformed condition is refused when armed, with the path of the bad part", async ({
  open,
}) => {
  const game = await open(COUNTER);
  const nested = Array.from({ length: 16 }).reduce((not) => ({ not }), DOOR);
  const table = [
    [{ condition: { all: [DOOR, { membr: "x" }] } }, /condition.all\[1\]: Unknown key "membr"/],
    [{ condition: { all: [DOOR], any: [DOOR] } }, /exactly one of/],
    [{ condition: { not: { all: [] } } }, /condition.not.all: Give at least one/],
    [
      { condition: { expression: "1", value: 1 } },
      /condition.value: It does not go with expression/,
    ],
    [{ condition: { is: "visible" } }, /condition.target: Required/],
    [{ condition: { sequence: [DOOR, { expression: "a +" }] } }, /condition.sequence\[1\]: /],
    [
      { condition: { sequence: [DOOR, { member: "a._b", value: 1 }] } },
      /condition.sequence\[1\]: .*not public/,
    ],
    [
      { condition: { member: "a", op: "matches", value: "(" } },
      /condition.value: Invalid regular expression/,
    ],
    [{ condition: nested }, /condition(\.not){16}: Conditions nest at most 16 deep/],
    [{ condition: { any: Array(300).fill(DOOR) } }, /at most 256 parts/],
    [{ condition: DOOR, fail_if: { member: "a" } }, /fail_if.value: Required/],
    [{ condition: DOOR, report: ["a..b"] }, /report\[0\]: .*malformed/],
    [{ condition: { ...DOOR, for_frames: 2 }, poll_interval_ms: 100 }, /must see every frame/],
  ];
  for (const [parameters, error] of table) {
    expect(await game.exec("wait_for", parameters)).toMatchObject({
      success: false,
      error: expect.stringMatching(error),
    });
  }
});
