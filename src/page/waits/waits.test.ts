import { expect, test, vi } from "vitest";
import { parseParameters } from "../../common/parameters.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { Signal } from "../../util/signal.ts";
import { Enums } from "../values/enums.ts";
import { addWaitCommands } from "./commands.ts";
import { compileWait } from "./compile.ts";
import { WaitScheduler } from "./scheduler.ts";
import { Wait } from "./wait.ts";
import { Waits } from "./waits.ts";

// The fake page has no scene, as if its canvas could not be read.
vi.mock("./predicates/state.ts", () => ({
  statePredicate: () => ({
    text: "it is hidden",
    read: () => {
      throw new CommandError("unsupported", "The canvas cannot be read.");
    },
  }),
}));

const n = (op, value) => ({ member: "state.n", op, value });
const [NEVER, ALWAYS] = [n("equals", -1), n("notEquals", -1)];
const DOOR = { member: "state.door", value: true };
const MISSING = { member: "state.boss.hp", value: 0 };
const BLIND = { target: { text: "Game Over" }, is: "hidden" };

/** The wait commands on a stepped game. `state.n` counts its frames, and its door opens on some. */
function fakePage() {
  const state = { n: 0, door: false };
  const frames = { count: 0, phase: "between", ended: new Signal() };
  const [rendered, commandFinished, idle, pulsed, exiting] = [1, 2, 3, 4, 5].map(
    () => new Signal(),
  );
  const clock = {
    ...{ frames, onDemand: true, paused: false, stepping: false, framesComing: false },
    ...{ budgetNow: () => (frames.count * 1000) / 60, warnings: () => [], uncontrolled: () => [] },
    step: async (until) => {
      do page.frame();
      while (!until() && !clock.paused);
    },
  };
  const graph = { snapshot: { during: (work) => work() }, isNode: () => false };
  const scene = { isDestroyed: () => false, identityIfKnown() {}, typeOf: () => "Object", graph };
  const roots = { names: () => ["state"], find: () => ({ value: state, length: 1 }) };
  const scope = { scene, roots, enums: new Enums(), options: { eval: true } };
  const play = { exiting, pause: () => (clock.paused = true) };
  const host = { clock, scene, play, gameErrors: { latest() {}, inThisFrame() {} } };
  const link = { pageId: "p", events: [], call: async () => [] };
  const captureJob = () => ({
    ...{ warnings: [], checkBudget() {}, atFrameEnd() {}, stopRecording() {}, dispose() {} },
    trigger: () => page.capture(),
  });
  const waits = new Waits(link, (id, parameters) => {
    const job = parameters.on_met?.capture && captureJob();
    return new Wait(host, id, parameters, compileWait(scope, parameters), job);
  });
  const triggers = { rendered, commandFinished, idle, pulsed, play };
  const commands = {};
  const registry = { addBuiltIn: (spec, handler) => (commands[spec.name] = { spec, handler }) };
  const scheduler = new WaitScheduler(waits, host, triggers, { together: (work) => work() });
  addWaitCommands({ registry, clock, link }, scheduler);

  const page = {
    ...{ ...host, state, link, commandFinished, rendered },
    capture: async () => ({ frame: frames.count, base64: "pixels" }),
    frame(afterRender = () => {}) {
      Object.assign(frames, { count: frames.count + 1, phase: "running" });
      state.door = [2, 3, 6, 7, 8, 9].includes(++state.n);
      rendered.emit();
      afterRender();
      frames.phase = "ending";
      frames.ended.emit();
      frames.phase = "between";
    },
    async call(name, parameters = {}) {
      const { spec, handler } = commands[name];
      const context = { signal: new AbortController().signal, warn() {}, progress() {} };
      return handler(parseParameters(name, spec.args, parameters), context);
    },
    waitFor: (condition, options) =>
      page.call("wait_for", { condition, timeout_frames: 20, ...options }),
    arm: async (condition, options) =>
      (await page.waitFor(condition, { async: true, ...options })).waitId,
    status: (wait_id, block) => page.call("wait_status", { wait_id, block }),
  };
  return page;
}

test.each([
  [n("greaterOrEqual", 4), 4],
  [{ not: n("lessOrEqual", 4) }, 5],
  [{ expression: "state.n * 2 === 14" }, 7],
  [{ all: [DOOR, { expression: "() => state.n > 3" }] }, 6],
  [{ any: [n("equals", 5), n("equals", 3)] }, 3],
  [{ sequence: [DOOR, { not: DOOR }, DOOR] }, 6],
  [{ sequence: [DOOR, DOOR] }, 3],
  [{ sequence: [n("equals", 3), { member: "state.door", op: "changed" }] }, 4],
  [{ ...DOOR, for_frames: 3 }, 8],
  [{ not: DOOR, for_frames: 3 }, 12],
])("%j is met on frame %i", async (condition, frame) => {
  expect(await fakePage().waitFor(condition, { report: ["state.n"] })).toMatchObject({
    ...{ state: "met", frame, framesObserved: frame },
    report: { "state.n": frame },
  });
});

test("what cannot be read never meets a wait, not even under not", async () => {
  const tolerant = (condition) => fakePage().waitFor(condition, { tolerate_missing: true });
  expect(await fakePage().waitFor({ any: [DOOR, { not: MISSING }] })).toMatchObject({
    state: "failed",
    error: expect.stringMatching(/^condition.any\[1\].not: state has no member "boss"/),
  });
  for (const condition of [{ not: MISSING }, { not: { sequence: [MISSING] } }])
    expect(await tolerant(condition)).toMatchObject({ state: "timedOut" });
  expect(await tolerant({ any: [DOOR, MISSING] })).toMatchObject({ met: true, frame: 2 });
  expect(await tolerant({ expression: "state.boss.hp" })).toMatchObject({
    state: "timedOut",
    error: expect.stringContaining("TypeError"),
  });
  expect(await tolerant({ expression: "async () => false" })).toMatchObject({
    state: "failed",
    error: expect.stringContaining("promise"),
  });
});

test.each([
  [BLIND],
  [{ not: BLIND }],
  [{ any: [ALWAYS, BLIND] }],
  [{ all: [{ member: "state.n.toFixed", value: 1 }, MISSING, BLIND] }],
  [{ not: { sequence: [ALWAYS, BLIND] } }],
  [{ ...BLIND, for_frames: 2 }],
  [ALWAYS, BLIND],
  [BLIND, ALWAYS],
])("an unsupported question ends the wait with that error: %j", async (condition, fail_if) => {
  const page = fakePage();
  const options = { tolerate_missing: true, ...(fail_if && { fail_if }) };
  const message = expect.stringContaining("The canvas cannot be read.");
  const errorCode = "unsupported";
  await expect(page.waitFor(condition, options)).rejects.toMatchObject({ errorCode, message });
  const result = await page.status(await page.arm(condition, options));
  expect(result).toMatchObject({ state: "failed", errorCode, error: message, frame: 0 });
});

test.each([2, 10])(
  "fail_if ends a wait for frame %i on its own, and wins a tie",
  async (wanted) => {
    const options = { fail_if: DOOR, report: ["state.n"] };
    expect(await fakePage().waitFor(n("equals", wanted), options)).toMatchObject({
      state: "failed",
      error: expect.stringContaining("fail_if (state.door equals true) held"),
      report: { "state.n": 2 },
    });
  },
);

test("changed is met by a new value or reference, counted from the first that was read", async () => {
  const { state, arm, status, frame } = fakePage();
  const id = await arm({ member: "state.list", op: "changed" }, { tolerate_missing: true });
  state.list = [1];
  frame();
  state.list.push(2);
  frame();
  expect(await status(id)).toMatchObject({ state: "pending", initialValue: [1], value: [1, 2] });
  state.list = [1, 2];
  expect(await status(id, true)).toMatchObject({ met: true, frame: 3, op: "changed" });
});

test("tolerate_missing retries lookups and comparisons, and reports the last error", async () => {
  const { state, arm, status, waitFor } = fakePage();
  const condition = { member: "state.boss.hp", op: "greaterThan", value: 5 };
  const id = await arm(condition, { tolerate_missing: true });
  state.boss = { hp: null };
  expect(await waitFor(condition, { tolerate_missing: true, timeout_frames: 2 })).toMatchObject({
    state: "timedOut",
    error: expect.stringContaining("is null, which cannot be ordered"),
  });
  state.boss.hp = 9;
  const result = await status(id, true);
  expect([result.met, result.value, result.error]).toEqual([true, 9, undefined]);
});

test("a timeout gives every possible cause, however long each is", async () => {
  const page = fakePage();
  page.clock.uncontrolled = () => [{ source: "WebSocket", frame: 4, detail: "ws://a/".repeat(99) }];
  page.clock.warnings = () => ["A load was given up."];
  page.gameErrors.latest = () => `The game threw on frame 9: ${"at x ".repeat(500)}`;
  const result = await page.waitFor({ any: Array(9).fill(NEVER) });
  expect(result.note).toMatch(
    /did not hold.*20 frames ran.*WebSocket since frame 4.*threw on frame 9.*A load was given up/,
  );
  expect(JSON.stringify(result).length).toBeLessThan(2048);
});

test("poll_interval_ms cannot stretch the timeout, and history keeps the last 200 samples", async () => {
  const history = async (condition, options) =>
    (await fakePage().waitFor(condition, { return_history: true, ...options })).history;
  expect(await history(NEVER, { poll_interval_ms: 5000, timeout_s: 0.1 })).toEqual([
    { value: 0, frame: 0, elapsedMs: 0 },
    { value: 6, frame: 6, elapsedMs: 100 },
  ]);
  const long = await history(n("equals", 300), { timeout_frames: 310 });
  expect(long.map(({ value }) => value)).toEqual(Array.from({ length: 200 }, (_, at) => 101 + at));
});

test("a wait sees what was rendered last, and not what the game did after that", async () => {
  const { state, arm, status, frame, rendered } = fakePage();
  const [overdrawn, drawn, undrawn] = await Promise.all(
    [1, 50, 99].map((value) => arm(n("equals", value))),
  );
  frame(() => {
    state.n = 50;
    rendered.emit();
    state.n = 99;
  });
  await Promise.resolve();
  const states = await Promise.all(
    [overdrawn, drawn, undrawn].map(async (id) => (await status(id)).state),
  );
  expect(states).toEqual(["pending", "met", "pending"]);
});

test("a change between frames meets a wait there, but one that captures waits for a frame that is coming", async () => {
  const { state, clock, arm, status, commandFinished } = fakePage();
  const condition = { member: "state.on", value: true };
  state.on = false;
  const [plain, capturing] = [
    await arm(condition),
    await arm(condition, { on_met: { capture: {} } }),
  ];
  state.on = clock.framesComing = true;
  commandFinished.emit();
  expect(await status(plain)).toMatchObject({ met: true, frame: 0, betweenFrames: true });
  expect(await status(capturing, true)).toMatchObject({ frame: 1, capture: { frame: 1 } });
});

test("a met wait is pending until its capture is saved, and stays met if that fails", async () => {
  const page = fakePage();
  let fail = () => {};
  page.capture = () => new Promise((_, reject) => (fail = reject));
  const id = await page.arm(DOOR, { on_met: { capture: {}, pause: true } });
  for (const _ of [1, 2]) page.frame();
  expect(page.clock.paused).toBe(true);
  expect(await page.status(id)).toMatchObject({ state: "pending", met: false });
  page.play.exiting.emit();
  fail(new Error("disk full"));
  const result = await page.status(id, true);
  expect(result).toMatchObject({ state: "met", frame: 2, onMetError: "disk full" });
  expect(page.link.events.at(-1)).toEqual({ type: "wait", waitId: id, result });
});

test("wait_cancel ends an active wait, and an unknown id is not_found", async () => {
  const { clock, arm, status, call } = fakePage();
  clock.paused = true;
  const wait_id = await arm(NEVER);
  const blocked = status(wait_id, true);
  const canceled = { state: "canceled", met: false, error: expect.any(String) };
  expect(await call("wait_cancel", { wait_id })).toMatchObject(canceled);
  expect(await blocked).toMatchObject(canceled);
  for (const command of ["wait_status", "wait_cancel"])
    expect(await call(command, { wait_id: "nope" })).toMatchObject({ state: "not_found" });
});

test("list_waits gives finished waits of both kinds, then active ones, without images", async () => {
  const { arm, waitFor, call } = fakePage();
  const active = await arm(NEVER);
  const met = await waitFor(DOOR, { on_met: { capture: {} } });
  expect([met.waitId, met.capture.base64]).toEqual([undefined, "pixels"]);
  expect((await call("list_waits")).waits).toMatchObject([
    { waitId: expect.any(String), state: "met", capture: { frame: 2, base64: undefined } },
    { waitId: active, state: "pending", condition: "state.n equals -1" },
  ]);
});

test("a ninth wait is refused until one ends", async () => {
  const { arm, waitFor, call } = fakePage();
  const waitIds = await Promise.all(Array.from({ length: 8 }, () => arm(NEVER)));
  await expect(waitFor(ALWAYS)).rejects.toMatchObject({
    errorCode: "too_many_waits",
    message: expect.stringContaining("wait_cancel"),
    details: { limit: 8, waitIds },
  });
  await call("wait_cancel", { wait_id: waitIds[0] });
  expect(await waitFor(ALWAYS)).toMatchObject({ met: true });
});

test("finished waits are forgotten oldest first, when another is armed, and by kind", async () => {
  const { arm, waitFor, status, call, link } = fakePage();
  const active = await arm(NEVER);
  const ids = await Promise.all(Array.from({ length: 33 }, () => arm(ALWAYS)));
  const states = () => Promise.all(ids.map(async (id) => (await status(id)).state));
  expect(await states()).toEqual(Array(33).fill("met"));
  for (let count = 0; count < 40; count++) await waitFor(ALWAYS);
  expect(await states()).toEqual(["not_found", ...Array(32).fill("met")]);
  expect(link.events.findLast(({ waitId }) => waitId === ids[0]).result).toBeNull();
  expect(await status(active)).toMatchObject({ state: "pending" });
  expect((await call("list_waits")).waits).toHaveLength(32 + 33 + 1);
});
