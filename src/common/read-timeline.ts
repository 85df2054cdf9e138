import { z } from "zod";
import { CommandError, messageOf } from "../protocol/command-error.ts";
import { target } from "../protocol/commands/target.ts";
import {
  isPoint,
  KEY_ACTIONS,
  POINTER_ACTIONS,
  type PointerParameters,
  problemWithKeyAction,
  problemWithPointerAction,
  withDefaultAction,
} from "../protocol/input/actions.ts";
import { problemWithGamepadAction } from "../protocol/input/gamepad.ts";
import {
  type Action,
  type CheckedEvent,
  lengthOf,
  type ParsedTimeline,
  TIMELINE_VERSION,
  type TimedAction,
  targetsOf,
  timeline,
} from "../protocol/input/timeline.ts";
import { LIMITS } from "../protocol/limits.ts";
import { lazily } from "../util/lazily.ts";
import { quote } from "../util/text.ts";
import { parseParameters } from "./parameters.ts";

/**
 * Takes a timeline, or the whole answer of `get_input_timeline`, or the JSON text of either. Throws
 * `invalid_timeline`, naming the entry.
 */
export function readTimeline(given: unknown): ParsedTimeline {
  const value = withoutEnvelope(typeof given === "string" ? parseJson(given) : given);
  checkVersion(value);
  const { events, absolute, end } = parseParameters(
    "the timeline",
    timeline(),
    value,
    "invalid_timeline",
  );
  const actions = events.map(({ frame, ...fields }, index): TimedAction => {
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
  return { actions, absolute, end };
}

/** Reads a drag's destination, which the parameters' schema lets through as any object. */
export function pointerAction(
  parameters: PointerParameters,
  subject: string,
  errorCode?: string,
): Action {
  const given = withDefaultAction(parameters);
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

function actionOf(fields: Omit<CheckedEvent, "frame">, name: string): Action {
  const { key, action, frames, gamepad, window: state, ...rest } = fields;
  const { keyboard, control, scroll, resize, ...others } = rest;
  const [other] = Object.entries(others).find(([, value]) => value !== undefined) ?? [];
  const refuse = (problem: string | undefined): void => {
    if (problem) throw broken(problem, name);
  };
  if (gamepad || state) {
    const isAlone = (key ?? action ?? frames ?? other) === undefined && !(gamepad && state);
    if (!isAlone)
      refuse(
        'gamepad and window each take an event of their own, as in { "frame": 0, "gamepad": { "button": "A" } }.',
      );
  }
  const [own] = Object.entries({ keyboard, control, scroll, resize }).find(([, is]) => is) ?? [];
  if (own && Object.values(fields).filter((value) => value !== undefined).length > 1)
    refuse(`${own} takes an event of its own, with nothing else but a frame.`);
  if (keyboard) return { device: "physical-key", action: "set", keyboard };
  if (control) return { device: "control", action: "set", control };
  if (scroll) return { device: "scroll", action: "set", scroll };
  if (resize) return { device: "resize", action: "set", resize };
  if (state) return { device: "window", action: state };
  if (gamepad) {
    refuse(problemWithGamepadAction(gamepad));
    return { device: "gamepad", ...gamepad };
  }
  if (action === "release" || action === "leave") {
    if ((key ?? frames ?? other) !== undefined) refuse(`"${action}" takes nothing but a frame.`);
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
  const chosen = POINTER_ACTIONS.find((choice) => choice === action);
  if (action && !chosen) throw broken(`"${action}" needs a key.`, name);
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

function withoutEnvelope(value: unknown): unknown {
  if (typeof value !== "object" || value === null || !("success" in value)) return value;
  const { success, result, error } = value as Partial<Record<string, unknown>>;
  if (success === true) return result;
  throw broken(`It is the answer of a command that failed: ${quote(error)}`);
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
