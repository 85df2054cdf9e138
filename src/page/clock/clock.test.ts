import { setImmediate as nextTask } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Clock } from "./clock.ts";
import type { SourceHost } from "./source.ts";

const browser = { now: 0, frameCallbacks: [] };
vi.spyOn(performance, "now").mockImplementation(() => browser.now);
vi.stubGlobal("requestAnimationFrame", (callback) => browser.frameCallbacks.push(callback));
vi.mock("./tasks.ts", () => ({
  Tasks: class {
    async run(count, turn) {
      await nextTask();
      for (let index = 0; index < count; index++) turn(index);
    }
  },
}));

function displayFrame() {
  browser.now += 16;
  for (const callback of browser.frameCallbacks.splice(0)) callback(browser.now);
}

/** Gives a clock that is free to step the time to do so. */
async function passTasks(count = 30) {
  for (let left = count; left > 0; left--) await nextTask();
}

/** A clock with one source, and a game that calls `onFrame` on every frame. */
function setup(name, { hooks = {}, onFrame = () => {} } = {}) {
  Object.assign(browser, { now: 0, frameCallbacks: [] });
  const clock = new Clock({ clock: name }, undefined);
  let host: SourceHost;
  clock.install([
    (given) => {
      host = given;
      return hooks;
    },
  ]);
  clock.frames.request(function loop(stamp) {
    onFrame(stamp);
    clock.frames.request(loop);
  });
  const stepTo = (frame, caller) => clock.step(() => clock.frames.count >= frame, caller);
  return { clock, host, stepTo };
}

test("a step runs input, timers, the sources and the frame callbacks, in that order", async () => {
  const log = [];
  const note = (name) => () => log.push(`${name} ${Math.round(clock.time.now())}`);
  const hooks = { isActive: () => true, advance: note("source") };
  const { clock, stepTo } = setup("stepped", { hooks, onFrame: note("frame") });
  clock.frames.approaching.on(note("input"));
  clock.frames.ended.on(note("end"));
  for (const delay of [20, 5]) clock.timers.set(note("timer"), delay);
  await stepTo(2);
  expect(log).toEqual([
    ...["input 0", "timer 5", "source 17", "frame 17", "end 17"],
    ...["input 17", "timer 20", "source 33", "frame 33", "end 33"],
  ]);
});

test("sixty steps make a second, which the time scale stretches for the game but not for budgets", async () => {
  const { clock, stepTo } = setup("stepped");
  await stepTo(60);
  expect([clock.time.now(), clock.frames.stamp, clock.budgetNow()]).toEqual([1000, 1000, 1000]);
  clock.setTimeScale(0.5);
  await stepTo(120);
  expect([clock.time.now(), clock.frames.stamp, clock.budgetNow()]).toEqual([1500, 1500, 2000]);
});

test("a load that a frame begins lands before the next frame, and before the run ends", async () => {
  const ends = [];
  const heard = [];
  const { clock, stepTo } = setup("stepped", { onFrame: () => ends.push(clock.loads.begin("it")) });
  const done = vi.fn();
  stepTo(2).then(done);
  for (const frame of [1, 2]) {
    await passTasks();
    expect([clock.frames.count, done.mock.calls.length]).toEqual([frame, 0]);
    ends.shift()(() => heard.push(clock.frames.count));
  }
  await passTasks();
  expect(heard).toEqual([1, 2]);
  expect(done).toHaveBeenCalled();
});

test("an abort ends a run that a source keeps waiting, and the caller gets the warnings", async () => {
  const never = new Promise(() => {});
  const hooks = {
    waitsFor: () => (clock.frames.count === 3 ? never : undefined),
    warnings: () => ["It is slow."],
  };
  const { clock, stepTo } = setup("stepped", { hooks });
  const [abort, warn] = [new AbortController(), vi.fn()];
  const run = stepTo(100, { signal: abort.signal, warn });
  await passTasks();
  abort.abort();
  await run;
  expect([clock.frames.count, clock.framesComing]).toEqual([3, false]);
  expect(warn.mock.calls).toEqual([["It is slow."]]);
});

test("runs share their frames, and a pause as a frame ends stops them all on it", async () => {
  const { clock, stepTo } = setup("stepped");
  clock.frames.ended.on(() => clock.frames.count === 7 && clock.pause());
  await Promise.all([stepTo(3), stepTo(5)]);
  expect(clock.frames.count).toBe(5);
  await Promise.all([stepTo(50), stepTo(60)]);
  expect(clock.frames.count).toBe(7);
});

test.each([
  ["stepped", [{ source: "socket", frame: 2, detail: "first" }]],
  ["realtime", []],
])(
  "the %s clock keeps the first uncontrolled use only if runs are to repeat",
  async (name, list) => {
    const { clock, host, stepTo } = setup(name);
    const reported = vi.fn();
    clock.reported.on(reported);
    await stepTo(2);
    host.uncontrolled("socket", "first");
    await stepTo(4);
    host.uncontrolled("socket", "second");
    expect(clock.uncontrolled()).toEqual(list);
    expect(reported).toHaveBeenCalledTimes(list.length);
  },
);

const ACTIONS = ["pause", "resume", "hold", "release", "step", "abort", "display", "task"];

test("whatever the commands, frames come only from the driver of the state, and every run ends", async () => {
  const scenario = [
    fc.constantFrom("realtime", "stepped"),
    fc.array(fc.constantFrom(...ACTIONS), { maxLength: 40, size: "max" }),
  ];
  const property = fc.asyncProperty(...scenario, async (name, actions) => {
    const model = { paused: false, releases: [], aborts: [], runs: [] };
    const stamps = [];
    let speed = NaN;
    const setSpeed = (given) => {
      speed = given;
    };
    const onFrame = (stamp) => stamps.push(stamp);
    const { clock } = setup(name, { hooks: { setSpeed }, onFrame });
    const flows = () =>
      name === "realtime" && !model.paused && model.releases.length === 0 && !clock.stepping;
    const act = {
      pause() {
        model.paused = true;
        clock.pause();
      },
      resume() {
        model.paused = false;
        clock.resume();
      },
      hold: () => model.releases.push(clock.hold()),
      release: () => model.releases.pop()?.(),
      step() {
        const [abort, last] = [new AbortController(), clock.frames.count + 2];
        const caller = { signal: abort.signal, warn() {} };
        const run = clock.step(() => clock.frames.count >= last, caller);
        model.aborts.push(abort);
        model.runs.push(run.then(() => abort.signal.aborted || clock.frames.count >= last));
      },
      abort: () => model.aborts.pop()?.abort(),
      display() {
        const expected = clock.frames.count + Number(flows());
        displayFrame();
        expect(clock.frames.count).toBe(expected);
      },
      async task() {
        // A step that has begun runs to its end.
        const mayStep = clock.fixedStep.midway || (clock.stepping && model.releases.length === 0);
        const before = clock.frames.count;
        await nextTask();
        expect(clock.frames.count - before).toBeLessThanOrEqual(Number(mayStep));
      },
    };
    for (const action of actions) {
      await act[action]();
      await Promise.resolve().then().then();
      expect(speed).toBe(Number(flows()));
      expect(clock.framesComing).toBe(flows() || clock.stepping);
    }
    for (const release of model.releases.splice(0)) release();
    expect(await Promise.all(model.runs)).not.toContain(false);
    expect(clock.stepping).toBe(false);
    expect(stamps).toHaveLength(clock.frames.count);
    expect(stamps).toEqual([...new Set(stamps)].sort((a, b) => a - b));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
