import { contains } from "../../common/rect.ts";
import { CommandError, isCommandError } from "../../protocol/command-error.ts";
import type { Identity } from "../../protocol/commands/target.ts";
import { isPoint, isRelative, type Point } from "../../protocol/input/actions.ts";
import {
  lengthOf,
  type ParsedTimeline,
  type TimedAction,
  targetsOf,
} from "../../protocol/input/timeline.ts";
import type { Clock } from "../clock/clock.ts";
import type { Scene } from "../scene/scene.ts";
import { gameArea, hasElementAt, pageRect, shownCanvas } from "../scene/stage-dom.ts";
import { findOnlyTarget, findTargets } from "../scene/targets.ts";
import { ActionabilityWait } from "./actionability-wait.ts";
import { type Devices, roundPoint } from "./devices.ts";
import {
  type Gesture,
  gamepadGesture,
  keyGesture,
  pointerGesture,
  relativeGesture,
} from "./gestures.ts";

/** When an action began and, for a pointer, where. */
export interface Delivery extends Partial<Point> {
  frame: number;
  target?: Identity;
}

/** Plays one timeline, a frame at a time. Making one refuses a timeline that cannot be played here. */
export class Player {
  readonly deliveries = new Map<TimedAction, Delivery>();
  readonly #clock: Clock;
  readonly #scene: Scene;
  readonly #devices: Devices;
  /** Those still to start, the next one last. */
  readonly #waiting: TimedAction[];
  readonly #last: number;
  #gestures: Gesture[] = [];
  #targetWait: ActionabilityWait | undefined;
  /** The timeline's frame that is due next. It stands still while an action waits for its target. */
  #position: number;
  readonly #first: number;
  readonly #absolute: boolean;

  constructor(
    { clock, scene }: { clock: Clock; scene: Scene },
    devices: Devices,
    { actions, absolute, end }: ParsedTimeline,
  ) {
    this.#clock = clock;
    this.#scene = scene;
    this.#devices = devices;
    this.#first = absolute ? clock.frames.count + 1 : 0;
    this.#absolute = absolute === true;
    this.#position = this.#first;
    this.#last =
      end ?? actions.reduce((last, action) => Math.max(last, action.frame + lengthOf(action)), -1);
    this.#waiting = [...actions].sort((a, b) => a.frame - b.frame).reverse();
    for (const action of actions) withEntryName(action, () => this.#check(action));
    if (absolute && end !== undefined && end < this.#first - 1) throw this.#tooLate(end);
  }

  /** False once the last frame that the timeline needs has begun. */
  get needsFrame(): boolean {
    return this.#position <= this.#last;
  }

  get isFinished(): boolean {
    return this.#waiting.length === 0 && this.#gestures.length === 0;
  }

  get progress(): { current: number; total: number } {
    return { current: this.#position - this.#first, total: this.#last + 1 - this.#first };
  }

  /** Delivers what is due on the frame that comes next. */
  advance(): void {
    this.#gestures = this.#gestures.filter((gesture) => !gesture.next().done);
    while ((this.#waiting.at(-1)?.frame ?? Infinity) <= this.#position) {
      const due = this.#waiting.at(-1) as TimedAction;
      if (!withEntryName(due, () => this.#start(due))) return;
      this.#waiting.pop();
    }
    this.#position++;
  }

  /** Ends the presses, clicks and drags that are under way, where they are. */
  cutShort(): void {
    for (const gesture of this.#gestures.splice(0)) gesture.return();
    if (this.#waiting.length > 0) this.#devices.release();
  }

  #check(action: TimedAction): void {
    const scene = this.#scene;
    if (action.frame < this.#first) throw this.#tooLate(action.frame);
    if (action.device !== "pointer") return;
    const { x, y, to } = action;
    if (x !== undefined && y !== undefined) this.#checkPoint({ x, y }, action);
    if (to !== undefined && isPoint(to)) this.#checkPoint(to, action);
    for (const target of targetsOf(action)) {
      if (findTargets(scene, target).length > 1) findOnlyTarget(scene, target);
    }
  }

  #checkPoint({ x, y }: Point, { frame }: TimedAction): void {
    // A record's points were all reached once, on a page that may since have had another size.
    if (this.#absolute) return;
    const canvas = shownCanvas(this.#scene);
    const area = gameArea(this.#scene);
    const client = { x: area.x + x, y: area.y + y };
    if (contains(area, client)) return;
    // What a later event is aimed at may not be there yet.
    const isLater = frame > this.#first;
    if (contains(pageRect(), client) && (isLater || hasElementAt(this.#scene, canvas, client)))
      return;
    const { width, height } = area;
    const size = `${Number(width.toFixed(2))}x${Number(height.toFixed(2))}`;
    const what = canvas ? "canvas" : "page";
    const message = `The point (${x}, ${y}) is off the ${what}, which is ${size}, and no DOM element is there. Points are in CSS pixels from the ${what}'s top left.`;
    throw new CommandError("off_canvas", message, { width, height });
  }

  #tooLate(frame: number): CommandError {
    const message = `Frame ${frame} has passed: the game is on frame ${this.#first - 1}. Play an absolute timeline on a freshly loaded page with the stepped clock.`;
    return new CommandError("invalid_timeline", message);
  }

  /** False while the action waits for its target or its pad. */
  #start(action: TimedAction): boolean {
    const devices = this.#devices;
    const frame = this.#clock.frames.count + 1;
    // Engines take a button that is down as its pad connects for one that was never pressed.
    if (action.device === "gamepad" && !this.#absolute && devices.connectFor(action)) return false;
    if (action.device !== "pointer") {
      this.deliveries.set(action, { frame });
      if (action.device === "all") devices[action.action]();
      else if (action.device === "window") devices.window(action.action);
      else if (action.device === "physical-key") devices.physicalKey(action.keyboard);
      else if (action.device === "control") devices.control(action.control);
      else if (action.device === "scroll") devices.scroll(action.scroll);
      else if (action.device === "resize") devices.resize(action.resize);
      else if (action.device === "gamepad") this.#begin(gamepadGesture(devices, action));
      else this.#begin(keyGesture(devices, action));
      return true;
    }
    const { point: resting, buttons } = devices.stateOf(action);
    if (isRelative(action)) {
      const from = resting ?? this.#centre();
      const to = { x: from.x + (action.dx ?? 0), y: from.y + (action.dy ?? 0) };
      if (!devices.isPointerLocked) this.#checkPoint(to, action);
      // A mouse that has not been used has no place yet to move from.
      if (!resting) devices.point("move", from, action);
      this.deliveries.set(action, { frame, ...roundPoint(from) });
      this.#begin(relativeGesture(devices, action, from));
      return true;
    }
    this.#targetWait ??= new ActionabilityWait(
      { clock: this.#clock, scene: this.#scene },
      action,
      resting ?? this.#centre(),
      buttons !== 0,
    );
    const ends = this.#targetWait.poll();
    if (!ends) return false;
    this.#targetWait = undefined;
    const [{ point, object }, to] = ends;
    const { dx, dy } = action;
    if (action.action === "drag" && action.to === undefined) {
      to.point = { x: point.x + (dx ?? 0), y: point.y + (dy ?? 0) };
      this.#checkPoint(to.point, action);
    }
    const target = object && this.#scene.identityOf(object);
    this.deliveries.set(action, { frame, ...roundPoint(point), ...(target && { target }) });
    this.#begin(pointerGesture(devices, action, point, to.point));
    return true;
  }

  #begin(gesture: Gesture): void {
    if (!gesture.next().done) this.#gestures.push(gesture);
  }

  #centre(): Point {
    const { width, height } = gameArea(this.#scene);
    return { x: width / 2, y: height / 2 };
  }
}

/** Puts a timeline entry's name before any failure of `work`. */
function withEntryName<Result>({ name }: TimedAction, work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    if (name === undefined || !isCommandError(thrown)) throw thrown;
    const details = { ...(thrown.details as object | undefined), entry: name };
    throw new CommandError(thrown.errorCode, `${name}: ${thrown.message}`, details);
  }
}
