import type { Target } from "../../protocol/commands/target.ts";
import { isPoint, type Point, type PointerAction } from "../../protocol/input/actions.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Clock } from "../clock/clock.ts";
import { realNow } from "../platform/natives.ts";
import {
  type Actionability,
  type ActionabilityCheck,
  type CheckOptions,
  checkClickable,
  checkPlaced,
  checkVisible,
} from "../scene/actionability.ts";
import type { Scene } from "../scene/scene.ts";
import { reveal } from "../scene/stage-dom.ts";
import { type ActionPoint, TargetTracker } from "../scene/target-tracker.ts";

/** A target that is ready as time runs out is given these frames to show that it is still. */
const GRACE_FRAMES = 2;

/** Waits until a pointer action's targets can be acted on, and finds where it starts and ends. */
export class ActionabilityWait {
  readonly #clock: Clock;
  readonly #from: TargetTracker | Point;
  readonly #to: TargetTracker | Point;
  readonly #timeoutS: number;
  #frames = 0;
  #waitedMs = 0;
  #polledAt = realNow();
  #graceFrames = 0;

  /** `resting` is where the pointer is, for an action that names no place. */
  constructor(
    { clock, scene }: { clock: Clock; scene: Scene },
    given: PointerAction,
    resting: Point,
    isDragging: boolean,
  ) {
    const { action, x = resting.x, y = resting.y, target, to, force = false } = given;
    const track = (of: Target, check: ActionabilityCheck, position?: Point): TargetTracker =>
      new TargetTracker(
        scene,
        of,
        (object) => (force ? checkPlaced : check)(scene, object, { position }),
        force,
      );
    const presses = action === "click" || action === "down" || action === "drag";
    this.#clock = clock;
    // What is dragged covers the place where it is dropped, and that place is often unseen.
    const checkWithoutPress = isDragging ? checkPlaced : checkHover;
    this.#from =
      target === undefined
        ? { x, y }
        : track(target, presses ? checkInView : checkWithoutPress, given.position);
    this.#to =
      to === undefined || isPoint(to) ? (to ?? resting) : track(to, checkPlaced, given.to_position);
    this.#timeoutS = given.timeout_s ?? LIMITS.input.timeoutS.default;
  }

  /** To be called before each frame, until it gives the two ends. Throws when time is up. */
  poll(): [from: ActionPoint, to: ActionPoint] | undefined {
    const [from, to] = [pointOf(this.#from), pointOf(this.#to)];
    if (from && to) return [from, to];
    const unready = (from ? this.#to : this.#from) as TargetTracker;
    if (this.#isOutOfTime() && (!unready.isSettling || this.#graceFrames++ >= GRACE_FRAMES)) {
      throw unready.failure(`After ${this.#timeoutS} s (${this.#frames} frames)`);
    }
    this.#frames++;
    return undefined;
  }

  /** Stepped frames count as the time that they stand for, however fast they run. */
  #isOutOfTime(): boolean {
    const { stepping, fixedStep } = this.#clock;
    const now = realNow();
    const frameMs = stepping ? fixedStep.fixedDeltaTime * 1000 : now - this.#polledAt;
    if (this.#frames > 0) this.#waitedMs += frameMs;
    this.#polledAt = now;
    return this.#waitedMs + 1e-6 >= this.#timeoutS * 1000;
  }
}

function pointOf(end: TargetTracker | Point): ActionPoint | undefined {
  return end instanceof TargetTracker ? end.update() : { point: end };
}

/** The DOM can be asked what covers a point only once that point is in the viewport. */
function checkInView(scene: Scene, object: object, options?: CheckOptions): Actionability {
  const result = checkClickable(scene, object, options);
  if (!result.ok) return result;
  const before = [scrollX, scrollY].join();
  reveal(scene, result.point);
  return before === [scrollX, scrollY].join() ? result : checkClickable(scene, object, options);
}

/** The pointer may rest on, or scroll over, an object that takes no presses. */
function checkHover(scene: Scene, object: object, options?: CheckOptions): Actionability {
  const result = checkInView(scene, object, options);
  if (result.ok || scene.graph.isInteractive(object)) return result;
  return checkVisible(scene, object, options);
}
