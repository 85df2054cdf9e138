import type { KeyAction, Point, PointerAction } from "../../protocol/input/actions.ts";
import { type GamepadAction, heldFrames } from "../../protocol/input/gamepad.ts";
import { type Key, keyOfCharacter, keysOf } from "../../protocol/input/keys.ts";
import { charactersOf, DRAG_FRAMES } from "../../protocol/input/timeline.ts";
import type { Devices } from "./devices.ts";

/** One action, spread over frames: each `yield` lets a frame run. Ended early, it still lets go. */
export type Gesture = Generator<void, void, void>;

export function* keyGesture(devices: Devices, { key, action, frames = 1 }: KeyAction): Gesture {
  if (action === "press") yield* press(devices, keysOf(key), frames);
  else if (action === "down") for (const each of keysOf(key)) devices.key("down", each);
  else if (action === "up") for (const each of keysOf(key).reverse()) devices.key("up", each);
  else {
    for (const [index, character] of charactersOf(key).entries()) {
      // A game that polls must see each key up before the next goes down.
      if (index > 0) yield;
      yield* press(devices, [keyOfCharacter(character)], frames);
    }
  }
}

export function* pointerGesture(
  devices: Devices,
  given: PointerAction,
  from: Point,
  to: Point = from,
): Gesture {
  const { action } = given;
  if (action !== "click" && action !== "drag") return void devices.point(action, from, given);
  let at = from;
  let arrived = action === "click";
  devices.point("down", at, given);
  try {
    const moves = action === "drag" ? (given.frames ?? DRAG_FRAMES) : 0;
    for (let move = 1; move <= moves; move++) {
      yield;
      const share = move / moves;
      at = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
      devices.point("move", at, given);
    }
    arrived = true;
    yield* idle(action === "click" ? (given.frames ?? 1) : 1);
  } finally {
    // A drag that is cut short may still be over what it began on, and must not click that.
    if (arrived) devices.point("up", at, given);
    else devices.release();
  }
}

/** Moves the mouse by `dx` and `dy`, in whole pixels that add up to them. */
export function* relativeGesture(devices: Devices, given: PointerAction, from: Point): Gesture {
  const { dx = 0, dy = 0, frames = 1 } = given;
  const after = (moves: number): Point => ({
    x: Math.round((dx * moves) / frames),
    y: Math.round((dy * moves) / frames),
  });
  for (let move = 1; move <= frames; move++) {
    if (move > 1) yield;
    const [before, { x, y }] = [after(move - 1), after(move)];
    if (devices.isPointerLocked) devices.turn(x - before.x, y - before.y);
    else devices.point("move", { x: from.x + x, y: from.y + y }, given);
  }
}

export function* gamepadGesture(devices: Devices, given: GamepadAction): Gesture {
  const { action, button, value, axes, pad } = given;
  const frames = heldFrames(given);
  const isClick = action === "press" && button !== undefined;
  devices.gamepad({ action: isClick ? "down" : action, button, value, axes, pad });
  if (frames === 0) return;
  try {
    yield* idle(frames);
  } finally {
    devices.gamepad({ action: isClick ? "up" : action, button, axes: axes && [], pad });
  }
}

function* press(devices: Devices, keys: Key[], frames: number): Gesture {
  for (const key of keys) devices.key("down", key);
  try {
    yield* idle(frames);
  } finally {
    for (const key of keys.reverse()) devices.key("up", key);
  }
}

function* idle(frames: number): Gesture {
  for (let frame = 0; frame < frames; frame++) yield;
}
