// A recording has each key and button going down and up. A reader wants presses and clicks.
import { readTimeline } from "../../common/read-timeline.ts";
import { lengthOf, TIMELINE_VERSION } from "../../protocol/input/timeline.ts";
import type { Entry, RecordedInput } from "../../protocol/recording.ts";

/** A pointer that stays this near to where it went down is taken to click, not to drag. */
const CLICK_PIXELS = 6;

type InputEntry = Extract<Entry, { input: unknown }>;

/** The entries that a test acts on. */
export function actsOf(entries: Entry[]): Entry[] {
  return entries.filter((entry) => "input" in entry || "command" in entry || "mark" in entry);
}

/** How many frames after its own an input's last event lands. */
export function framesOf(input: RecordedInput): number {
  const { action, frames } = input;
  if (frames === undefined && ["move", "down", "up"].includes(`${action}`)) return 0;
  const { actions } = readTimeline({ version: TIMELINE_VERSION, events: [{ ...input, frame: 0 }] });
  return actions[0] ? lengthOf(actions[0]) : 0;
}

/** Names the key or the pointer that an input uses, if it uses one. */
function deviceOf({ key, x, dx, pointer_type, finger = 0 }: RecordedInput): string | undefined {
  if (key !== undefined) return `key ${key}`;
  if ((x ?? dx) === undefined) return undefined;
  return pointer_type === "touch" ? `finger ${finger}` : "mouse";
}

/** The keys and pointers that a run uses, in the order of their first use. */
export function devicesOf(entries: Entry[]): string[] {
  const uses = entries.flatMap((entry) => ("input" in entry && deviceOf(entry.input)) || []);
  return [...new Set(uses)];
}

/** Joins a down with its up wherever the game gets the same events in the same order. */
export function withPresses(acts: Entry[], end: number): Entry[] {
  const joined: Entry[] = [];
  const held = new Map<string | undefined, { down: InputEntry; index: number }>();
  for (const [index, entry] of acts.entries()) {
    // A press cannot last across another call of the test.
    if (!("input" in entry) || entry.input.action === "release") {
      held.clear();
      joined.push(entry);
      continue;
    }
    const { frame, input } = entry;
    const device = deviceOf(input);
    const open = held.get(device);
    held.delete(device);
    // A press lets go before all else on its frame.
    const isFirst = acts[index - 1]?.frame !== frame && frame <= end;
    if (open && input.action === "up" && isFirst && isSamePlace(open.down.input, input)) {
      const { action: _, ...fields } = open.down.input;
      const frames = frame - open.down.frame;
      joined[open.index] = { frame: open.down.frame, input: { ...fields, frames } };
      continue;
    }
    if (device && input.action === "down") held.set(device, { down: entry, index: joined.length });
    joined.push(entry);
  }
  return joined;
}

function isSamePlace(one: RecordedInput, other: RecordedInput): boolean {
  const [button, otherButton] = [one.button ?? "left", other.button ?? "left"];
  return one.x === other.x && one.y === other.y && button === otherButton;
}

/**
 * Leaves out what most games ignore: a mouse that only hovers, a hand's tremor during a click, a held
 * key's repeats and the window's focus. `keepsRest` keeps where the mouse is at a mark and at the end,
 * and the device `spared` keeps all of its input. The result is another run, so it must be tried.
 */
export function withoutNoise(acts: Entry[], keepsRest: boolean, spared?: string): Entry[] {
  const kept: Entry[] = [];
  /** Where each key or pointer went down. Null once a pointer has begun to drag. */
  const held = new Map<string, InputEntry | null>();
  let hover: Entry | undefined;
  const keepRest = (): void => {
    if (keepsRest && hover) kept.push(hover);
    hover = undefined;
  };
  for (const entry of acts) {
    if ("mark" in entry) keepRest();
    if ("input" in entry && entry.input.window) continue;
    const device = "input" in entry && deviceOf(entry.input);
    if (!("input" in entry) || !device || device === spared) {
      kept.push(entry);
      continue;
    }
    const { action, key, x = 0, y = 0 } = entry.input;
    const down = held.get(device);
    const from = down?.input;
    const isNear = from && Math.hypot(x - (from.x ?? 0), y - (from.y ?? 0)) <= CLICK_PIXELS;
    if (device === "mouse") hover = action === "move" && down === undefined ? entry : undefined;
    if (action === "move" && (down === undefined || isNear)) continue;
    if (action === "down" && key !== undefined && down) continue;
    if (action === "up") held.delete(device);
    else if (action === "down" || action === "move")
      held.set(device, action === "down" ? entry : null);
    const place = action === "up" && isNear && { x: from.x, y: from.y };
    // A tap on a touchpad is over within its frame, and the shortest click lasts to the next.
    const frame = place && down?.frame === entry.frame ? entry.frame + 1 : entry.frame;
    kept.push({ frame, input: { ...entry.input, ...place } });
  }
  keepRest();
  return kept.sort((a, b) => a.frame - b.frame);
}
