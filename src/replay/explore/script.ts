/**
 * A script is what the explorer did, in a form from which any act can be taken out: a press holds its
 * own release, and time runs on through reloads. A recording is made by playing one.
 */
import type { Size } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import type { RecordedInput } from "../../protocol/recording.ts";
import { quote } from "../../util/text.ts";

export type Input =
  | { type: "key"; key: string }
  | ({ type: "press"; name?: string; to?: Point; by?: "right" | "touch" } & Point)
  | ({ type: "move" } & Point)
  | ({ type: "wheel"; delta: number } & Point)
  | { type: "pad"; button: number }
  | { type: "leave"; state: "blurred" | "hidden" }
  | ({ type: "resize" } & Size)
  | { type: "reload"; byGame?: true };

export type Act = Input & {
  /** How many frames run before it. */
  at: number;
  /** How long it is held. 0 for what has no release. */
  frames: number;
  /** How likely it is that a later failure needs it, going by what it led to. */
  need?: number;
  /** The round trips that it is part of, outermost first. One can go without leading the rest astray. */
  trips?: number[];
};

export interface Script {
  /** In order of time. */
  acts: readonly Act[];
  /** How many frames run in all. */
  end: number;
}

export type Step = { at: number } & ({ event: RecordedInput } | Extract<Input, { type: "reload" }>);

const MOST_DRAG_MOVES = 8;

/** What the game gets, in order. */
export function stepsOf(acts: readonly Act[]): Step[] {
  return acts.flatMap(stepsOfAct).sort((a, b) => a.at - b.at);
}

function stepsOfAct(act: Act): Step[] {
  const { at, frames } = act;
  const held = (down: RecordedInput, up: RecordedInput, between: Step[] = []): Step[] => [
    { at, event: down },
    ...between,
    { at: at + frames, event: up },
  ];
  switch (act.type) {
    case "key":
      return held({ key: act.key, action: "down" }, { key: act.key, action: "up" });
    case "pad":
      return held(
        { gamepad: { button: act.button, action: "down" } },
        { gamepad: { button: act.button, action: "up" } },
      );
    case "leave":
      return held({ window: act.state }, { window: "focused" });
    case "move":
      return [{ at, event: { action: "move", x: act.x, y: act.y } }];
    case "wheel":
      return [{ at, event: { action: "wheel", x: act.x, y: act.y, delta_y: act.delta } }];
    case "press": {
      const { x, y, to = act, by } = act;
      const device = by === "touch" ? { pointer_type: by } : by && { button: by };
      const moves = act.to ? Math.min(frames, MOST_DRAG_MOVES) : 0;
      const path = Array.from({ length: moves }, (_, index): Step => {
        const share = (index + 1) / moves;
        const point = {
          x: Math.round(x + (to.x - x) * share),
          y: Math.round(y + (to.y - y) * share),
        };
        return {
          at: at + Math.floor(frames * share),
          event: { action: "move", ...point, ...device },
        };
      });
      return held(
        { action: "down", x, y, ...device },
        { action: "up", x: to.x, y: to.y, ...device },
        path,
      );
    }
    case "resize":
      return [{ at, event: { resize: { width: act.width, height: act.height } } }];
    case "reload":
      return [act];
  }
}

/** The same as far as `end`. What is held then stays held. */
export function cutScript({ acts }: Script, end: number): Script {
  const begun = acts.filter(({ at, type }) => at < end || (at === end && type === "reload"));
  return {
    acts: begun.map((act) =>
      act.at + act.frames > end && !("to" in act) ? { ...act, frames: end - act.at } : act,
    ),
    end,
  };
}

/** The times at which anything begins or ends. */
function momentsOf({ acts, end }: Script): number[] {
  const times = acts.flatMap(({ at, frames }) => [at, at + frames]);
  return [...new Set([0, ...times, end])].sort((a, b) => a - b);
}

/** The frames from each moment to the next. */
export function gapsOf(script: Script): number[] {
  const moments = momentsOf(script);
  return moments.slice(1).map((moment, index) => moment - (moments[index] as number));
}

/** The same acts in the same order, with other gaps. None may be 0. */
export function withGaps(script: Script, gaps: readonly number[]): Script {
  let time = 0;
  const moved = new Map(
    momentsOf(script).map((moment, index) => {
      time += gaps[index - 1] ?? 0;
      return [moment, time];
    }),
  );
  const timeOf = (moment: number): number => moved.get(moment) as number;
  const acts = script.acts.map((act) => ({
    ...act,
    at: timeOf(act.at),
    frames: timeOf(act.at + act.frames) - timeOf(act.at),
  }));
  return { acts, end: timeOf(script.end) };
}

/** The acts that a person would have to do. */
export function inputsOf({ acts }: Script): Act[] {
  return acts.filter((act) => !(act.type === "reload" && act.byGame));
}

/** The same for acts that do the same, wherever and whenever. */
export function kindOf(input: Input): string {
  if (input.type === "key") return input.key;
  return input.type === "press" ? `press ${input.name ?? ""}` : input.type;
}

export function describeAct(act: Act): string {
  const held = act.frames > 1 ? ` for ${act.frames} frames` : "";
  const place = (point: Point): string => `${point.x}, ${point.y}`;
  switch (act.type) {
    case "key":
      return `${held ? "hold" : "press"} ${act.key}${held}`;
    case "pad":
      return `${held ? "hold" : "press"} gamepad button ${act.button}${held}`;
    case "press": {
      const what = `${act.name ? `${quote(act.name)} ` : ""}at ${place(act)}`;
      if (act.to) return `drag ${what} to ${place(act.to)}${held}`;
      return `${{ right: "right-click", touch: "tap", left: "click" }[act.by ?? "left"]} ${what}${held}`;
    }
    case "move":
      return `move the mouse to ${place(act)}`;
    case "wheel":
      return `scroll by ${act.delta} at ${place(act)}`;
    case "leave":
      return `${act.state === "hidden" ? "hide the tab" : "blur the window"}${held}`;
    case "resize":
      return `resize to ${act.width}x${act.height}`;
    case "reload":
      return "reload";
  }
}

/** The same, begun after `frames`. */
export function shifted({ acts, end }: Script, frames: number): Script {
  return { acts: acts.map((act) => ({ ...act, at: act.at + frames })), end: end + frames };
}

/** One after the other. */
export function joined(scripts: readonly Script[]): Script {
  let end = 0;
  const acts = scripts.flatMap((script) => {
    end += script.end;
    return shifted(script, end - script.end).acts;
  });
  return { acts, end };
}
