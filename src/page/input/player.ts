import { CommandError, isCommandError } from "../../protocol/command-error.ts";
import type { Identity } from "../../protocol/commands/target.ts";
import { isPoint, type Point } from "../../protocol/input/actions.ts";
import { type Cue, lengthOf, type Script, targetsOf } from "../../protocol/input/timeline.ts";
import { contentRect } from "../platform/canvases.ts";
import type { Runtime } from "../runtime.ts";
import { contains, gameCanvas, hasElementAt, pageRect } from "../scene/stage-dom.ts";
import { findOnlyTarget, findTargets } from "../scene/targets.ts";
import { Aim } from "./aim.ts";
import { type Devices, tidy } from "./devices.ts";
import { type Gesture, keyGesture, pointerGesture } from "./gestures.ts";

export interface Landing extends Partial<Point> {
  frame: number;
  target?: Identity;
}

/** Plays one script, a frame at a time. Making one refuses a script that cannot be played here. */
export class Player {
  readonly landings = new Map<Cue, Landing>();
  readonly #runtime: Runtime;
  readonly #devices: Devices;
  /** Those still to start, the next one last. */
  readonly #waiting: Cue[];
  readonly #last: number;
  #gestures: Gesture[] = [];
  #aim: Aim | undefined;
  /** The script's frame that is due next. It stands still while a cue waits for its target. */
  #position: number;
  readonly #first: number;

  constructor(runtime: Runtime, devices: Devices, { cues, absolute, end }: Script) {
    this.#runtime = runtime;
    this.#devices = devices;
    this.#first = absolute ? runtime.clock.frames.count + 1 : 0;
    this.#position = this.#first;
    this.#last = end ?? cues.reduce((last, cue) => Math.max(last, cue.frame + lengthOf(cue)), -1);
    this.#waiting = [...cues].sort((a, b) => a.frame - b.frame).reverse();
    for (const cue of cues) naming(cue, () => this.#check(cue));
    if (absolute && end !== undefined && end < this.#first - 1) throw this.#tooLate(end);
  }

  /** False once the last frame that the script needs has begun. */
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
    for (
      let cue = this.#waiting.at(-1);
      cue && cue.frame <= this.#position;
      cue = this.#waiting.at(-1)
    ) {
      const due = cue;
      if (!naming(due, () => this.#start(due))) return;
      this.#waiting.pop();
    }
    this.#position++;
  }

  /** Ends the presses, clicks and drags that are under way, where they are. */
  cutShort(): void {
    for (const gesture of this.#gestures.splice(0)) gesture.return();
    if (this.#waiting.length > 0) this.#devices.release();
  }

  #check(cue: Cue): void {
    const { scene } = this.#runtime;
    if (cue.frame < this.#first) throw this.#tooLate(cue.frame);
    if (cue.device !== "pointer") return;
    const { x, y, to } = cue;
    if (x !== undefined && y !== undefined) this.#checkPoint({ x, y }, cue);
    if (to !== undefined && isPoint(to)) this.#checkPoint(to, cue);
    for (const target of targetsOf(cue)) {
      if (findTargets(scene, target).length > 1) findOnlyTarget(scene, target);
    }
  }

  #checkPoint({ x, y }: Point, { frame }: Cue): void {
    const canvas = gameCanvas(this.#runtime);
    const area = contentRect(canvas);
    const client = { x: area.x + x, y: area.y + y };
    if (contains(area, client)) return;
    // What a later event is aimed at may not be there yet.
    const isLater = frame > this.#first;
    if (contains(pageRect(), client) && (isLater || hasElementAt(this.#runtime, canvas, client)))
      return;
    const { width, height } = area;
    const size = `${Number(width.toFixed(2))}x${Number(height.toFixed(2))}`;
    const message = `The point (${x}, ${y}) is off the canvas, which is ${size}, and no DOM element is there. Points are in CSS pixels from the canvas's top left.`;
    throw new CommandError("off_canvas", message, { width, height });
  }

  #tooLate(frame: number): CommandError {
    const message = `Frame ${frame} has passed: the game is on frame ${this.#first - 1}. Play an absolute timeline on a freshly loaded page with the stepped clock.`;
    return new CommandError("invalid_timeline", message);
  }

  /** False while the cue waits for its target. */
  #start(cue: Cue): boolean {
    const devices = this.#devices;
    const frame = this.#runtime.clock.frames.count + 1;
    if (cue.device !== "pointer") {
      this.landings.set(cue, { frame });
      if (cue.device === "all") devices.release();
      else this.#begin(keyGesture(devices, cue));
      return true;
    }
    const { point: resting, buttons } = devices.stateOf(cue);
    this.#aim ??= new Aim(this.#runtime, cue, resting ?? this.#centre(), buttons !== 0);
    const ends = this.#aim.take();
    if (!ends) return false;
    this.#aim = undefined;
    const [{ point, object }, to] = ends;
    const target = object && this.#runtime.scene.identityOf(object);
    this.landings.set(cue, { frame, ...tidy(point), ...(target && { target }) });
    this.#begin(pointerGesture(devices, cue, point, to.point));
    return true;
  }

  #begin(gesture: Gesture): void {
    if (!gesture.next().done) this.#gestures.push(gesture);
  }

  #centre(): Point {
    const { width, height } = contentRect(gameCanvas(this.#runtime));
    return { x: width / 2, y: height / 2 };
  }
}

/** Puts a timeline entry's name before any failure of `work`. */
function naming<Result>({ name }: Cue, work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    if (name === undefined || !isCommandError(thrown)) throw thrown;
    const details = { ...(thrown.details as object | undefined), entry: name };
    throw new CommandError(thrown.errorCode, `${name}: ${thrown.message}`, details);
  }
}
