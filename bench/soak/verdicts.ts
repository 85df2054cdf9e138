import type { Capture, Condition, WaitResult } from "sameframe/client";
import { decode } from "../../e2e/support/image.ts";
import { colourOf, ON_CANVAS, ON_HUD, PERIOD } from "./game.ts";
import type { Lane } from "./lane.ts";

export interface Goal {
  condition: Condition;
  /** The values of `state.phase` on which it can be met. */
  phases: number[];
}

const phase = (value: number, op = "equals") => ({ member: "state.phase", op, value }) as const;

export const GOALS = [
  { condition: phase(0), phases: [0] },
  {
    condition: { all: [phase(2, "greaterThan"), { not: phase(4, "greaterThan") }] },
    phases: [3, 4],
  },
  { condition: { ...phase(4, "lessThan"), for_frames: 3 }, phases: [2, 3] },
  { condition: { sequence: [phase(5), phase(1)] }, phases: [1] },
  { condition: { expression: "state.phase === 6" }, phases: [6] },
  { condition: phase(PERIOD), phases: [] },
] as Goal[];

/** Every goal that can be met is met within this many frames. */
export const ENOUGH_FRAMES = 2 * PERIOD;

export function checkWait(lane: Lane, { phases }: Goal, result: WaitResult, mayCancel = false) {
  const { state, frame = -1, framesObserved = 0, report, capture, onMetError } = result;
  lane.tally.count("waits", state);
  if (state === "met") {
    const agrees = phases.includes(frame % PERIOD) && report?.["state.frame"] === frame;
    lane.check(agrees, "A wait was met falsely", result);
    lane.check(!capture || capture.frame === frame, "A capture names another frame", result);
    if (capture) checkPixels(lane, capture);
    const excused = /context is lost/.test(`${onMetError}`) && lane.excuses("context_lost");
    // On a busy machine a screenshot can outlast its hold, and a page that goes takes none.
    const unserved = /screenshot|went away/.test(`${onMetError}`);
    if (onMetError) lane.tally.count("captures", "onMetError");
    lane.check(!onMetError || excused || unserved, "A capture failed", result);
  } else if (state === "timedOut") {
    // A game that has just loaded has no phase yet.
    const hadChance = framesObserved >= ENOUGH_FRAMES && !lane.excuses("page_reloaded");
    lane.check(phases.length === 0 || !hadChance, "A wait missed", result);
  } else {
    const expected = (state === "canceled" && mayCancel) || lane.excuses(state);
    lane.check(expected, "A wait ended for no reason", result);
  }
}

export function checkPixels(lane: Lane, capture: Capture) {
  const image = decode(capture);
  const places = capture.source === "screen" ? [ON_CANVAS, ON_HUD] : [ON_CANVAS];
  lane.tally.count("captures", capture.filmstrip ? "filmstrip" : (capture.via ?? capture.source));
  for (const cell of capture.filmstrip ?? [{ frame: capture.frame, x: 0, y: 0 }]) {
    const [got, wanted] = [
      places.map(([x, y]) => image.at(cell.x + x, cell.y + y)),
      colourOf(cell.frame),
    ];
    const agrees = got.every((colour) => `${colour}` === `${wanted}`);
    lane.check(agrees, "A capture is of the wrong frame", { got, wanted, capture });
  }
}

/** With the lanes at rest, all that they did must come back: by a seek to and fro, and by a replay. */
export async function checkPast(lane: Lane) {
  const { game } = lane.rig;
  const { frame } = await game.call("editor_pause");
  const [state, recording] = [await game.value("state"), await game.recording()];
  const arrive = async (going: Promise<{ frame: number }>, wanted: number) => {
    const [arrival, capture] = [await going, await game.capture()];
    lane.check(arrival.frame === wanted && capture.frame === wanted, "It went astray", arrival);
    checkPixels(lane, capture);
    const now = await game.value("state");
    const isSame = wanted < frame || JSON.stringify(now) === JSON.stringify(state);
    lane.check(isSame, "The run came back changed", { state, now });
  };
  const halfway = Math.ceil(frame / 2);
  await arrive(game.seek(halfway), halfway);
  await arrive(game.seek(frame), frame);
  await arrive(game.replay(recording), frame);
}
