import { z } from "zod";
import { parseParameters } from "../../common/parameters.ts";
import { quote } from "../../util/text.ts";
import { CommandError, messageOf } from "../command-error.ts";
import { type Target, target } from "../commands/target.ts";
import { lazily } from "../lazily.ts";
import { LIMITS } from "../limits.ts";
import {
  frameCount,
  isPoint,
  KEY_ACTIONS,
  type KeyAction,
  keyFields,
  POINTER_ACTIONS,
  type PointerAction,
  pointerFields,
  problemWithKeyAction,
  problemWithPointerAction,
} from "./actions.ts";

export const TIMELINE_VERSION = 1;
export const DRAG_FRAMES = 10;

const event = lazily(() =>
  z.object({
    frame: frameCount().min(0, "A frame is 0 or more."),
    key: keyFields().key.optional(),
    ...pointerFields(),
    action: z
      .enum([...new Set([...KEY_ACTIONS, ...POINTER_ACTIONS, "release" as const])])
      .optional(),
  }),
);

const timeline = lazily(() =>
  z.object({
    version: z.literal(TIMELINE_VERSION),
    absolute: z.boolean().optional(),
    end: z.int().min(0).optional(),
    truncated: z.boolean().optional(),
    events: z.array(event()),
  }),
);

export type TimelineEvent = z.input<ReturnType<typeof event>>;
export type Timeline = z.input<ReturnType<typeof timeline>>;

export type Action =
  | ({ device: "keyboard" } & KeyAction)
  | ({ device: "pointer" } & PointerAction)
  | { device: "all"; action: "release" };

/** `name` is how an error refers to it. */
export type Cue = Action & { frame: number; name?: string };

/** A timeline that has been checked whole. Its cues are in the order in which they were written. */
export interface Script {
  cues: Cue[];
  absolute?: boolean;
  end?: number;
}

/** Takes a timeline or its JSON text. Throws `invalid_timeline`, naming the entry. */
export function readTimeline(given: unknown): Script {
  const value = typeof given === "string" ? parseJson(given) : given;
  checkVersion(value);
  const { events, absolute, end } = parseParameters(
    "the timeline",
    timeline(),
    value,
    "invalid_timeline",
  );
  const cues = events.map(({ frame, ...fields }, index): Cue => {
    const name = `events[${index}]`;
    const action = actionOf(fields, name);
    if (absolute && targetsOf(action).length > 0) {
      throw broken("An absolute timeline cannot wait for a target. Give x and y.", name);
    }
    // Events may land for the frame after the end, but no frame is left in which to wait.
    const slack = targetsOf(action).length > 0 ? 0 : 1;
    if (end !== undefined && frame + lengthOf(action) > end + slack) {
      throw broken(`It lasts until frame ${frame + lengthOf(action)}, but end is ${end}.`, name);
    }
    return { ...action, frame, name };
  });
  if ((end ?? 0) > LIMITS.input.frames)
    throw broken(`The limit is ${LIMITS.input.frames} frames.`, "end");
  return { cues, absolute, end };
}

/** Reads a drag's destination, which the parameters' schema lets through as any object. */
export function pointerAction(given: PointerAction, subject: string, errorCode?: string): Action {
  const { to } = given;
  if (to === undefined || isPoint(to)) return { device: "pointer", ...given };
  const [, x, y] = (typeof to === "string" && TYPED_POINT.exec(to.trim())) || [];
  if (x) return { device: "pointer", ...given, to: { x: Number(x), y: Number(y) } };
  return {
    device: "pointer",
    ...given,
    ...parseParameters(subject, destination(), { to }, errorCode),
  };
}

const TYPED_POINT = /^(-?\d+(?:\.\d+)?)\s*[ ,]\s*(-?\d+(?:\.\d+)?)$/;
const destination = lazily(() => z.object({ to: target() }));

export function targetsOf(action: Action): Target[] {
  if (action.device !== "pointer") return [];
  return [action.target, action.to].flatMap((place) =>
    place === undefined || isPoint(place) ? [] : [place],
  );
}

export function charactersOf(text: string): string[] {
  return [...text.replace(/\r\n?/g, "\n")];
}

/** How many frames after its first event its last one lands. */
export function lengthOf(action: Action): number {
  switch (action.action) {
    case "press":
    case "click":
      return action.frames ?? 1;
    case "drag":
      return (action.frames ?? DRAG_FRAMES) + 1;
    case "type":
      return charactersOf(action.key).length * ((action.frames ?? 1) + 1) - 1;
    default:
      return 0;
  }
}

function actionOf(fields: Omit<z.output<ReturnType<typeof event>>, "frame">, name: string): Action {
  const { key, action, frames, ...others } = fields;
  const [other] = Object.entries(others).find(([, value]) => value !== undefined) ?? [];
  const refuse = (problem: string | undefined): void => {
    if (problem) throw broken(problem, name);
  };
  if (action === "release") {
    if ((key ?? frames ?? other) !== undefined) refuse('"release" takes nothing but a frame.');
    return { device: "all", action };
  }
  if (key !== undefined) {
    const chosen = KEY_ACTIONS.find((choice) => choice === (action ?? "press"));
    if (!chosen) throw broken(`A key cannot ${action}. Valid: ${KEY_ACTIONS.join(", ")}.`, name);
    refuse(other && `${other} is for the pointer. Give the key an event of its own.`);
    refuse(problemWithKeyAction({ key, action: chosen, frames }));
    return { device: "keyboard", key, action: chosen, frames };
  }
  if ((action ?? other) === undefined) refuse("Give a key, or x and y, or a target.");
  const chosen = POINTER_ACTIONS.find((choice) => choice === (action ?? "click"));
  if (!chosen) throw broken(`"${action}" needs a key.`, name);
  const pointer = { ...others, frames, action: chosen };
  refuse(problemWithPointerAction(pointer));
  return pointerAction(pointer, `the timeline's ${name}`, "invalid_timeline");
}

function parseJson(text: string): unknown {
  try {
    // trim also takes a byte order mark.
    return JSON.parse(text.trim());
  } catch (thrown) {
    const advice = /^[^{[]*\.json\s*$/i.test(text) ? " Give the file's content, not its name." : "";
    throw broken(`It is not JSON: ${messageOf(thrown)}.${advice}`);
  }
}

function checkVersion(value: unknown): void {
  const shape = `A timeline is { "version": ${TIMELINE_VERSION}, "events": [{ "frame": 0, "key": "Space" }] }.`;
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw broken(shape);
  const [, version] = Object.entries(value).find(([key]) => /^\s*version\s*$/i.test(key)) ?? [];
  if (version === undefined) throw broken(`It has no version. ${shape}`);
  if (`${version}` !== `${TIMELINE_VERSION}`) {
    throw broken(
      `${quote(version)} is not known; this sameframe reads version ${TIMELINE_VERSION}.`,
      "version",
    );
  }
}

function broken(message: string, path = ""): CommandError {
  const text = `Bad timeline. ${path && `${path}: `}${message}`;
  return new CommandError("invalid_timeline", text, { problems: [{ path, message }] });
}
