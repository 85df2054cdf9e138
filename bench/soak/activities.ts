import { setTimeout as sleep } from "node:timers/promises";
import type { Lane } from "./lane.ts";
import { checkPixels, checkWait, ENOUGH_FRAMES, GOALS } from "./verdicts.ts";

const ABANDONED = ["timeout", "canceled"];

/** Commands sent at once, some with a timeout or a cancel that races them. */
async function burst(lane: Lane) {
  const racing = lane.below(8) === 0;
  const requests = Array.from({ length: 1 + lane.below(200) }, () => ({
    command: "mark",
    parameters: { lane: lane.id, number: ++lane.lastMark },
    ...(racing && lane.below(10) === 0 && { timeout: 1 + lane.below(20) }),
  }));
  const cancelAfterMs = racing ? lane.below(40) : undefined;
  const answers = await lane.send(requests, racing ? ABANDONED : [], cancelAfterMs);
  for (const [index, answer] of answers.entries()) {
    const { number } = requests[index].parameters;
    if (answer.success) {
      const { result } = answer;
      lane.check(result.lane === lane.id && result.number === number, "Another's answer", answer);
      const inOrder = result.previous === null || lane.possibleMarks.has(result.previous);
      lane.check(inOrder, "A command ran twice, out of order or against its answer", answer);
      lane.possibleMarks = new Set([number]);
    } else if (answer.details?.started !== false) {
      lane.possibleMarks.add(number);
    }
  }
}

function captureOf(lane: Lane) {
  const kinds = [{}, {}, {}, { save_path: `lane-${lane.id}.png` }];
  if (lane.below(6) > 0) return lane.pick(kinds);
  return { source: "screen", via: lane.pick(["browser", "html2canvas"]) };
}

/** On a busy machine a screenshot can outlast its hold. */
const failuresOf = ({ via }: { via?: string }) => (via === "browser" ? ["timeout"] : []);

function waitOf(lane: Lane) {
  const goal = lane.pick(GOALS);
  const capture = lane.pick([undefined, captureOf(lane), captureOf(lane), { before: 2, after: 1 }]);
  const options = {
    timeout_s: 2,
    timeout_frames: goal.phases.length > 0 ? ENOUGH_FRAMES : 3,
    report: ["state.frame"],
    tolerate_missing: true,
    on_met: { capture },
  };
  return { goal, options };
}

/** A wait that a dropped link left behind counts against the cap until it times out. */
const CROWDED = ["too_many_waits"];

async function synchronousWait(lane: Lane) {
  const { goal, options } = waitOf(lane);
  const cancelAfterMs = lane.below(4) === 0 ? lane.below(100) : undefined;
  const request = { command: "wait_for", parameters: { ...options, condition: goal.condition } };
  const expected = cancelAfterMs === undefined ? CROWDED : [...CROWDED, "canceled"];
  const [answer] = await lane.send([request], expected, cancelAfterMs);
  if (answer.success) checkWait(lane, goal, answer.result);
}

/** Arms a wait, dawdles, and then collects or cancels it. */
async function armedWait(lane: Lane) {
  const client = lane.rig.client(lane.door);
  if (!client) return synchronousWait(lane);
  const { goal, options } = waitOf(lane);
  const [cancels, dawdleMs] = [lane.below(3) === 0, lane.below(100)];
  lane.tally.sent++;
  try {
    const wait = await client.arm(goal.condition, options);
    await sleep(dawdleMs);
    const result = await (cancels ? wait.cancel() : wait.result()).catch(
      (error) => error.result ?? Promise.reject(error),
    );
    lane.tally.count("answers", "success");
    checkWait(lane, goal, result, cancels);
  } catch (error) {
    const { errorCode, message } = error;
    lane.tally.count("answers", errorCode);
    lane.check(CROWDED.includes(errorCode) || lane.excuses(errorCode), "A wait failed", message);
  }
}

async function capture(lane: Lane) {
  const parameters = captureOf(lane);
  const [answer] = await lane.send(
    [{ command: "capture_game_view", parameters }],
    failuresOf(parameters),
  );
  if (answer.success) checkPixels(lane, answer.result);
}

/** A long run on the stepped clock is fast-forwarded, and a cancel may end it on any frame. */
async function stepAndCapture(lane: Lane) {
  const stepped = lane.rig.clock === "stepped";
  const frames = 1 + lane.below(stepped ? lane.pick([20, 300]) : 20);
  const parameters = stepped ? captureOf(lane) : {};
  if (stepped && lane.below(4) === 0) {
    const endless = { command: "editor_step", parameters: { frames: 1e6 } };
    await lane.send([endless], ["canceled"], lane.below(30));
  }
  const requests = [
    { command: "editor_step", parameters: { frames } },
    { command: "capture_game_view", parameters },
  ];
  const pauses = !stepped || lane.below(4) === 0;
  const answers = await lane.send(
    pauses ? [{ command: "editor_pause" }, ...requests, { command: "editor_play" }] : requests,
    failuresOf(parameters),
  );
  const [step, shot] = answers.slice(pauses ? 1 : 0);
  if (step.success) lane.check(step.result.stepped === frames, "A step miscounted", step);
  if (shot.success) checkPixels(lane, shot.result);
}

/** Each lane has a key of its own, and the game counts the frames for which it was down. */
async function press(lane: Lane) {
  const [key, frames] = [`Digit${lane.id}`, 1 + lane.below(4)];
  const [pressed, held] = await lane.send([
    { command: "simulate_key", parameters: { key, frames } },
    { command: "get_value", parameters: { member: "state.held" } },
  ]);
  if (!pressed.success || !held.success || lane.excuses("page_reloaded")) return;
  lane.check(held.result.value[key] === frames, "A key was held wrongly", { frames, held });
}

/** A command that only a timeout or a cancel ends. */
async function abandon(lane: Lane) {
  const [afterMs, cancels] = [1 + lane.below(30), lane.below(2) === 0];
  const request = { command: "linger", ...(!cancels && { timeout: afterMs }) };
  const [answer] = await lane.send([request], ABANDONED, cancels ? afterMs : undefined);
  lane.check(!answer.success, "An endless command succeeded", answer);
}

async function read(lane: Lane) {
  const [, , answer] = await lane.send([
    { command: "editor_status" },
    { command: "list_waits" },
    { command: "get_value", parameters: { member: "state.frame" } },
  ]);
  if (!answer.success) return;
  lane.check(answer.result.value === answer.result.frame, "A value of another frame", answer);
}

/** One that is listed twice comes twice as often. */
export const ACTIVITIES = [
  ...[burst, burst, burst, burst, burst, burst, armedWait, armedWait, armedWait],
  ...[synchronousWait, capture, stepAndCapture, press, abandon, read],
];
