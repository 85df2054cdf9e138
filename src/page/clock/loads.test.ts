import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Loads } from "./loads.ts";

vi.mock("./tasks.ts", () => ({
  Tasks: class {
    async run(_, turn) {
      await new Promise((resolve) => setTimeout(resolve));
      turn(0);
    }
  },
}));
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const TIMEOUT = 1000;
const NEVER = 1e9;
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

function setup(held = () => undefined) {
  const givenUp = [];
  const loads = new Loads({ timeoutMs: TIMEOUT, held, onGivenUp: (label) => givenUp.push(label) });
  const load = (name, ms) => loads.track(name, new Promise((resolve) => setTimeout(resolve, ms)));
  /** How many timeouts pass before time may go on. */
  async function heldFor() {
    const start = Date.now();
    let end: number | undefined;
    (loads.waitsFor() ?? Promise.resolve()).then(() => {
      end = Date.now();
    });
    await pass(0);
    while (end === undefined) await pass(TIMEOUT / 10);
    return Math.floor((end - start) / TIMEOUT);
  }
  return { loads, load, givenUp, heldFor };
}

test("the game hears of loads in the order begun, and time stands still until the last", async () => {
  const delays = fc.array(fc.nat(TIMEOUT - 1), { minLength: 1, maxLength: 20 });
  const property = fc.asyncProperty(delays, async (times) => {
    const { load, heldFor, givenUp } = setup();
    const heard = [];
    for (const [index, ms] of times.entries())
      load(["fetch", `/${index}`], ms).then(() => heard.push(index));
    await heldFor();
    expect({ heard, givenUp }).toEqual({ heard: [...times.keys()], givenUp: [] });
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a batch holds time for as long as it keeps arriving", async () => {
  const { loads, load, heldFor, givenUp } = setup();
  let decoded = 0;
  for (let index = 0; index < 500; index++) {
    load(["the image", `/tile?id=${index}`], index * 40)
      .then(() => load("createImageBitmap", 5))
      .then(() => decoded++);
  }
  expect(loads.labels()).toEqual(["the image /tile"]);
  expect(await heldFor()).toBeGreaterThanOrEqual(19);
  expect({ decoded, givenUp }).toEqual({ decoded: 500, givenUp: [] });
});

test.each([
  ["new paths", (index) => `/level-${index}`, 40],
  ["new queries", (index) => `/level?id=${index}`, 10],
])("a long boot of one load after another, with %s, is waited for", async (_, urlOf, count) => {
  const { load, heldFor, givenUp } = setup();
  let loaded = 0;
  void (async () => {
    for (; loaded < count; loaded++) {
      await load(["fetch", urlOf(loaded)], TIMEOUT / 2);
      await load("decodeAudioData", 5);
    }
  })();
  await heldFor();
  expect({ loaded, givenUp }).toEqual({ loaded: count, givenUp: [] });
});

test.each([
  ["one URL", () => "/poll", 2],
  ["a query that changes", (index) => `/poll?n=${index}`, 6],
  ["a path that changes", (index) => `/poll/${index}`, 60],
])("a polling loop on %s is given up, and what it decodes is not", async (_, urlOf, timeouts) => {
  const { load, heldFor, givenUp } = setup();
  void (async () => {
    for (let index = 0; ; index++) {
      await load(["fetch", urlOf(index)], 100);
      await load("crypto.subtle", 5);
    }
  })();
  expect(await heldFor()).toBe(timeouts);
  expect(givenUp).toEqual([expect.stringContaining("fetch /poll")]);
});

test("one stuck load is given up alone, and still reaches the game if it comes", async () => {
  const { loads, load, heldFor, givenUp } = setup();
  const heard = [];
  load("createImageBitmap", 5 * TIMEOUT).then(() => heard.push("stuck"));
  load(["fetch", "/level"], 10).then(() => heard.push("level"));
  // It waits for the level, which is in line behind the stuck load.
  load(["fetch", "/menu"], 10).then(loads.hold("the renderer to start"));
  expect(await heldFor()).toBe(1);
  expect({ heard, givenUp }).toEqual({ heard: ["level"], givenUp: ["createImageBitmap"] });

  load("createImageBitmap", 10).then(() => heard.push("next"));
  await heldFor();
  expect(heard).toEqual(["level", "next"]);
  await pass(5 * TIMEOUT);
  expect(heard).toEqual(["level", "next", "stuck"]);
});

test("a stuck URL is not waited for again, nor is a long poll whose query changes", async () => {
  const { loads, load, heldFor } = setup();
  const waits = [];
  for (const query of ["secret=1", "secret=1", "secret=2", "secret=3"]) {
    load(["fetch", `/events?${query}`], NEVER);
    waits.push(await heldFor());
  }
  expect(waits).toEqual([1, 0, 1, 0]);
  expect(loads.warnings()).toEqual([expect.stringContaining("fetch /events, which")]);
});

test("a download that reports progress is not stuck", async () => {
  const { loads, load, heldFor, givenUp } = setup();
  load(["XMLHttpRequest", "/world.bin"], 4 * TIMEOUT);
  setInterval(() => loads.progressed(), TIMEOUT / 2);
  expect(await heldFor()).toBe(4);
  expect(givenUp).toEqual([]);
});

test("a state that was given up holds time again once it has ended and come back", async () => {
  const { loads, heldFor } = setup();
  let pending = false;
  loads.holdWhile("the page's fonts", () => pending);
  const waits = [];
  for (pending of [true, true, false, true]) waits.push(await heldFor());
  expect(waits).toEqual([1, 0, 0, 1]);
});

test("the game hears of no load while it is held", async () => {
  let release = () => {};
  let held = new Promise((resolve) => {
    release = resolve;
  });
  const { load, givenUp } = setup(() => held);
  const heard = vi.fn();
  load(["fetch", "/level"], 10).then(heard);
  await pass(5 * TIMEOUT);
  expect(heard).not.toHaveBeenCalled();
  held = undefined;
  release();
  await pass(10);
  expect(heard).toHaveBeenCalledOnce();
  expect(givenUp).toEqual([]);
});

test("only a few pending loads are named", () => {
  const { loads } = setup();
  for (const name of "abcdefg") loads.hold(name);
  expect(loads.labels()).toEqual([..."abcde", "2 more"]);
});
