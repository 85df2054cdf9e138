import type { Target } from "../../protocol/commands/target.ts";
import { isPoint, type Point, type PointerAction } from "../../protocol/input/actions.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { realNow } from "../platform/natives.ts";
import type { Runtime } from "../runtime.ts";
import { judgeClickable, judgePlaced, judgeVisible, type Verdict } from "../scene/actionability.ts";
import { type Judge, Sight, type Spot } from "../scene/sight.ts";
import { gameCanvas, reveal } from "../scene/stage-dom.ts";

/** A target that is ready as time runs out is given these frames to show that it is still. */
const GRACE_FRAMES = 2;

/** Waits until a pointer action's targets can be acted on, and finds where it starts and ends. */
export class ActionabilityWait {
  readonly #runtime: Runtime;
  readonly #from: Sight | Point;
  readonly #to: Sight | Point;
  readonly #timeoutS: number;
  #frames = 0;
  #waitedMs = 0;
  #polledAt = realNow();
  #graceFrames = 0;

  /** `resting` is where the pointer is, for an action that names no place. */
  constructor(runtime: Runtime, given: PointerAction, resting: Point, isDragging: boolean) {
    const { action, x = resting.x, y = resting.y, target, to, force = false } = given;
    const sight = (of: Target, judge: Judge): Sight =>
      new Sight(runtime, of, force ? judgePlaced : judge, force);
    const presses = action === "click" || action === "down" || action === "drag";
    this.#runtime = runtime;
    // What is dragged covers the place where it is dropped, and that place is often unseen.
    const judgeWithoutPress = isDragging ? judgePlaced : judgeHover;
    this.#from =
      target === undefined ? { x, y } : sight(target, presses ? judgeInView : judgeWithoutPress);
    this.#to = to === undefined || isPoint(to) ? (to ?? resting) : sight(to, judgePlaced);
    this.#timeoutS = given.timeout_s ?? LIMITS.input.timeoutS.default;
  }

  /** To be called before each frame, until it gives the two ends. Throws when time is up. */
  poll(): [from: Spot, to: Spot] | undefined {
    const [from, to] = [spotOf(this.#from), spotOf(this.#to)];
    if (from && to) return [from, to];
    const unready = (from ? this.#to : this.#from) as Sight;
    if (this.#isOutOfTime() && (!unready.isSettling || this.#graceFrames++ >= GRACE_FRAMES)) {
      throw unready.failure(`After ${this.#timeoutS} s (${this.#frames} frames)`);
    }
    this.#frames++;
    return undefined;
  }

  /** Stepped frames count as the time that they stand for, however fast they run. */
  #isOutOfTime(): boolean {
    const { stepping, fixedStep } = this.#runtime.clock;
    const now = realNow();
    const frameMs = stepping ? fixedStep.fixedDeltaTime * 1000 : now - this.#polledAt;
    if (this.#frames > 0) this.#waitedMs += frameMs;
    this.#polledAt = now;
    return this.#waitedMs + 1e-6 >= this.#timeoutS * 1000;
  }
}

function spotOf(end: Sight | Point): Spot | undefined {
  return end instanceof Sight ? end.look() : { point: end };
}

/** The DOM can be asked what covers a point only once that point is in the viewport. */
function judgeInView(runtime: Runtime, object: object): Verdict {
  const verdict = judgeClickable(runtime, object);
  if (!verdict.ok) return verdict;
  const before = [scrollX, scrollY].join();
  reveal(gameCanvas(runtime), verdict.point);
  return before === [scrollX, scrollY].join() ? verdict : judgeClickable(runtime, object);
}

/** The pointer may rest on, or scroll over, an object that takes no presses. */
function judgeHover(runtime: Runtime, object: object): Verdict {
  const verdict = judgeInView(runtime, object);
  if (verdict.ok || runtime.scene.graph.isInteractive(object)) return verdict;
  return judgeVisible(runtime, object);
}
