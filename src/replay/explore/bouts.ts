/** The ways in which the explorer plays for a moment. Times count from the bout's start. */
import type { Size } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import type { Dice } from "./dice.ts";
import { type Button, controlsOf, type View } from "./screen.ts";
import { type Act, type Input, joined, type Script, shifted } from "./script.ts";

/** Mostly long enough for a menu to open, and sometimes so short that it is still opening. */
const PAUSES = [1, 1, 2, 3, 5, 8, 15, 30, 30, 60];
const HOLDS = [130, 330, 330, 650, 650, 1300, 2000];
const SIZES: Size[] = [
  { width: 375, height: 667 },
  { width: 667, height: 375 },
  { width: 1024, height: 768 },
  { width: 1440, height: 900 },
];

export function bout(acts: Act[], pause: number): Script {
  const last = acts.reduce((latest, { at, frames }) => Math.max(latest, at + frames), 0);
  return { acts: acts.sort((a, b) => a.at - b.at), end: last + pause };
}

export function anyPoint(dice: Dice, { width, height }: Size): Point {
  // Games put what matters near the middle.
  const along = (side: number): number => {
    const any = (): number => dice.between(0, side - 1);
    return dice.chance(0.5) ? any() : Math.floor((any() + any()) / 2);
  };
  return { x: along(width), y: along(height) };
}

export function pressOn(dice: Dice, { name, points }: Button): Input {
  return { type: "press", name, ...dice.pick(points) };
}

export function tap(dice: Dice, input: Input, pause = dice.pick(PAUSES)): Script {
  return bout([{ ...input, at: 0, frames: dice.pick([1, 1, 2, 4]) }], pause);
}

/** The second press comes before a button that removes itself has gone. */
export function double(dice: Dice, input: Input, gap = dice.between(2, 8)): Script {
  const acts = [0, gap].map((at) => ({ ...input, at, frames: 1 }));
  return bout(acts, dice.pick(PAUSES));
}

/** A look at the game costs more than a short bout, so some go several to a look. */
export function several(dice: Dice, most: number, make: () => Script): Script {
  return joined(Array.from({ length: dice.between(1, most) }, make));
}

/** Begins `second` while `first` is under way, or just after. */
export function interrupt(dice: Dice, first: Script, second: Script): Script {
  const at = dice.spread(1, bout([...first.acts], 8).end);
  return bout([...first.acts, ...shifted(second, at).acts], dice.pick(PAUSES));
}

/** Presses one thing, or a few in any order, as fast as can be or nearly. */
export function mash(dice: Dice, inputs: Input[], presses: number): Act[] {
  const longestGap = dice.pick([1, 2, 3, 6, 14]);
  let at = 0;
  return Array.from({ length: presses }, (): Act => {
    const act = { ...dice.pick(inputs), at, frames: 1 };
    at += 1 + dice.between(1, longestGap);
    return act;
  });
}

/** Each key goes down and up at a pace of its own, so that they overlap in every way. */
export function steer(dice: Dice, inputs: Input[], frames: number, slowest = Infinity): Act[] {
  return inputs.flatMap((input) => {
    const longestHold = Math.min(slowest, dice.pick([2, 12, 60, 200]));
    const longestRest = Math.min(slowest, dice.pick([12, 40, 120]));
    const acts: Act[] = [];
    for (let at = dice.between(0, longestRest) % frames; at < frames; ) {
      const held = Math.min(dice.between(1, longestHold), frames - at);
      acts.push({ ...input, at, frames: held });
      at += held + dice.between(1, longestRest);
    }
    return acts;
  });
}

export function hold(dice: Dice, inputs: Input[], least = dice.pick(HOLDS)): Script {
  const frames = least + dice.between(0, 30);
  return bout(
    inputs.map((input, index) => ({ ...input, at: index, frames })),
    dice.pick(PAUSES),
  );
}

/** A drag from one thing to another, or a swipe. Some end beyond the game's edge. */
export function drag(dice: Dice, view: View, dragged?: Button): Script {
  const buttons = controlsOf(view).length > 0 ? controlsOf(view) : view.buttons;
  const some = (chance: number): Button | undefined =>
    dice.chance(chance) ? dice.pick(buttons) : undefined;
  const pointOn = (button?: Button): Point =>
    button ? dice.pick(button.points) : anyPoint(dice, view);
  const start = dragged ?? some(0.7);
  const from = { name: start?.name, ...pointOn(start) };
  const beyond = [{ x: -5 }, { y: -5 }, { x: view.width + 5 }, { y: view.height + 5 }];
  const { x, y } = { ...pointOn(some(0.3)), ...(dice.chance(0.15) && dice.pick(beyond)) };
  const by = dice.chance(0.15) ? "touch" : undefined;
  const act: Act = { type: "press", ...from, to: { x, y }, by, at: 0, frames: dice.spread(3, 40) };
  return bout([act], dice.pick(PAUSES));
}

/** Uses the pointer where nothing is known to be. */
export function poke(dice: Dice, view: View): Script {
  const input = (): Input => {
    const point = anyPoint(dice, view);
    return dice.weighted<Input>([
      [{ type: "press", ...point }, 10],
      [{ type: "press", by: "right", ...point }, 1],
      [{ type: "press", by: "touch", ...point }, 1],
      [{ type: "move", ...point }, 1],
      [{ type: "wheel", delta: dice.pick([-600, -120, 120, 600]), ...point }, 1],
    ]);
  };
  const presses = dice.spread(1, 12);
  const acts = mash(dice, Array.from({ length: presses }, input), presses);
  return bout(acts, dice.pick(PAUSES));
}

/** Goes to another window and comes back, perhaps with a key held. */
export function leave(dice: Dice, key: Input): Script {
  const state = dice.pick(["blurred", "hidden"] as const);
  const acts: Act[] = [{ type: "leave", state, at: 2, frames: dice.spread(2, 600) }];
  if (dice.chance(0.4)) acts.push({ ...key, at: 0, frames: dice.between(3, 30) });
  return bout(acts, dice.pick(PAUSES) + 1);
}

export function resize(dice: Dice): Script {
  return bout([{ type: "resize", ...dice.pick(SIZES), at: 0, frames: 0 }], 40);
}

export function reload(): Script {
  return bout([{ type: "reload", at: 0, frames: 0 }], 10);
}

/** All that might start a loop again: every key, every button, and points all over. */
export function revival(view: View, keys: string[]): Script {
  const [columns, rows] = [9, 9];
  const grid = Array.from({ length: columns * rows }, (_, cell) => ({
    x: Math.floor((((cell % columns) + 0.5) * view.width) / columns),
    y: Math.floor(((Math.floor(cell / columns) + 0.5) * view.height) / rows),
  }));
  const points = [...view.buttons.flatMap((button) => button.points.slice(0, 3)), ...grid];
  const inputs: Input[] = [
    ...keys.map((key): Input => ({ type: "key", key })),
    ...points.map((point): Input => ({ type: "press", ...point })),
    { type: "leave", state: "hidden" },
  ];
  // A game over screen often ignores input for its first seconds.
  return bout(
    inputs.map((input, index) => ({ ...input, at: 300 + index * 3, frames: 2 })),
    600,
  );
}
