// A test as a list of the client's calls, which can be written out as code or played.
import type { Target } from "../../protocol/commands/target.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { TIMELINE_VERSION, type TimelineEvent } from "../../protocol/input/timeline.ts";
import { LIMITS } from "../../protocol/limits.ts";
import {
  allEntries,
  cutRecording,
  type Entry,
  entriesOf,
  type RecordedInput,
  type Recording,
  startOf,
  withEntries,
} from "../../protocol/recording.ts";
import { actsOf, framesOf, withPresses } from "./presses.ts";

/** So that a timeline stays well below the size of a request. */
const TIMELINE_EVENTS = 1000;

/** A method of the client or, with a target, of its locator. */
export interface Call {
  method: "step" | "seek" | "press" | "click" | "call" | "reload";
  args: unknown[];
  target?: Target;
}

export type Step = Call | { mark: string };

export interface Script {
  /** What the test replays first. With none, it simply goes to the game. */
  opening?: { recording: Recording; to?: number; load?: number };
  steps: Step[];
}

/** A click that a locator can make. `isStill` says that it need not be forced to land on its frame. */
export interface LocatorClick {
  target: Target;
  isStill: boolean;
  /** Without it, the click goes to the middle. */
  position?: Point;
}

export interface Style {
  /** Chooses among a load's input, commands and marks. */
  tidy?(acts: Entry[]): Entry[];
  clickAt?(load: number, frame: number): LocatorClick | undefined;
}

/** Replays the recording itself, and stops at its marks. It suits every recording. */
export function replayScript(recording: Recording): Script {
  const stops = allEntries(recording).filter((entry) => "mark" in entry);
  const last = recording.loads.length - 1;
  const end = { frame: recording.loads[last]?.end ?? 0, load: last, mark: undefined };
  const steps = [...stops, end].flatMap(({ frame, load, mark }, index): Step[] => [
    ...(index === 0 ? [] : [seek(frame, last > 0 ? load : undefined)]),
    ...(mark === undefined ? [] : [{ mark }]),
  ]);
  const [first] = stops;
  const stop = first && { to: first.frame, load: last > 0 ? first.load : undefined };
  return { opening: { recording, ...stop }, steps };
}

/** Gives the input as calls. None if the recording holds what only a replay can bring back. */
export function callScript(recording: Recording, style: Style = {}): Script | undefined {
  const steps: Step[] = [];
  for (const [load, { end, byGame }] of recording.loads.entries()) {
    const entries = entriesOf(recording, load);
    const isElsewhere = startOf(recording, load).url !== recording.url;
    if (byGame || isElsewhere || entries.some((entry) => "socket" in entry)) return undefined;
    const acts = withPresses(style.tidy?.(actsOf(entries)) ?? actsOf(entries), end);
    const own = stepsOfLoad(acts, end, (frame) => style.clickAt?.(load, frame));
    if (!own) return undefined;
    if (load > 0) steps.push({ method: "reload", args: [] });
    for (const step of own) steps.push(step);
  }
  const isStored = Object.values(recording.storage).some((area) => Object.keys(area).length > 0);
  const start = withEntries(cutRecording(recording, 0, 0), []);
  return { opening: isStored ? { recording: start } : undefined, steps };
}

function seek(frame: number, load?: number): Call {
  return { method: "seek", args: load === undefined ? [frame] : [frame, { load }] };
}

/** The frame that must have run when a test comes to an entry. */
function frameBefore(entry: Entry): number {
  return "mark" in entry ? entry.frame : entry.frame - 1;
}

function stepsOfLoad(
  acts: Entry[],
  end: number,
  clickAt: (frame: number) => LocatorClick | undefined,
): Step[] | undefined {
  const steps: Step[] = [];
  let events: TimelineEvent[] = [];
  /** Unknown at first, since loading takes some frames. */
  let now: number | undefined;
  /** The frame on which the last of `events` lands. */
  let busy = 0;

  function playTo(frame: number): void {
    const timeline = { version: TIMELINE_VERSION, absolute: true, end: frame, events };
    if (events.length > 0) steps.push({ method: "call", args: ["play_input", { timeline }] });
    else if (now === undefined) steps.push(seek(frame));
    else if (frame > now) steps.push({ method: "step", args: [frame - now] });
    [events, now] = [[], frame];
  }

  for (const [index, entry] of acts.entries()) {
    const { frame } = entry;
    if ("input" in entry) {
      const next = acts[index + 1];
      const last = frame + framesOf(entry.input);
      const isFree = (from: number): boolean => from >= Math.max(now ?? 1, busy - 1);
      const isAlone = isFree(frame - 1) && last <= (next ? frameBefore(next) : end);
      const click = clickAt(frame);
      // A locator watches its target for some frames before it presses.
      const waits = click?.isStill === true && isFree(frame - 1 - LIMITS.input.stillFrames);
      const call = isAlone && callOf(entry.input, click, waits);
      if (call) {
        playTo(frame - 1 - (call.target && waits ? LIMITS.input.stillFrames : 0));
        steps.push(call);
        now = last;
        continue;
      }
      if (events.length >= TIMELINE_EVENTS && busy <= frame) playTo(frame - 1);
      events.push({ frame, ...entry.input });
      busy = Math.max(busy, last);
      continue;
    }
    if (busy > frame) return undefined;
    playTo(frameBefore(entry));
    if ("mark" in entry) steps.push({ mark: entry.mark });
    if ("command" in entry) steps.push({ method: "call", args: [entry.command, entry.parameters] });
  }
  playTo(Math.max(end, busy - 1));
  return steps;
}

/** The short call for a key or a click, if the input is one. */
function callOf(
  { key, x, y, action, frames, button, pointer_type, finger, ...others }: RecordedInput,
  click: LocatorClick | undefined,
  waits: boolean,
): Call | undefined {
  if (finger || Object.keys(others).length > 0) return undefined;
  const unusual = (value: unknown, usual: unknown): unknown =>
    value === usual ? undefined : value;
  const options = {
    frames: unusual(frames, 1),
    button: unusual(button, "left"),
    pointer_type: unusual(pointer_type, "mouse"),
  };
  const given = (fields: object): object[] =>
    Object.values(fields).some((value) => value !== undefined) ? [fields] : [];
  if (key !== undefined)
    return {
      method: "press",
      args: [key, ...given({ action: unusual(action, "press"), ...options })],
    };
  if (x === undefined || (action ?? "click") !== "click") return undefined;
  if (!click) return { method: "click", args: [{ x, y }, ...given(options)] };
  const aim = { position: click.position, force: waits ? undefined : true };
  return { method: "click", target: click.target, args: given({ ...options, ...aim }) };
}
