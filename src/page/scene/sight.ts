import { CommandError } from "../../protocol/command-error.ts";
import type { Target } from "../../protocol/commands/target.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { quote } from "../../util/text.ts";
import { contentRect } from "../platform/canvases.ts";
import type { Runtime } from "../runtime.ts";
import type { Verdict } from "./actionability.ts";
import { controlsNamedBy, isReached } from "./dom-controls.ts";
import { describeElement, gameCanvas, reveal } from "./stage-dom.ts";
import { TargetResolver } from "./target-resolver.ts";
import { describeObject, findOnlyTarget } from "./targets.ts";

/** Two, since an ease that overshoots stands still for one frame as it turns. */
const STILL_FRAMES = 2;
const STILL_PIXELS = 0.05;

const FAILINGS = {
  visible: "is not visible",
  on_screen: "is not on screen",
  still: "is not still",
  hittable: "is not hittable",
} as const;

export type Judge = (runtime: Runtime, object: object) => Verdict;

export interface Spot {
  point: Point;
  object?: object;
}

/** Follows one target from frame to frame, until it is ready to be acted on. */
export class Sight {
  /** True while all is well, and it has only to stay where it is for another frame or two. */
  isSettling = false;
  readonly #runtime: Runtime;
  readonly #target: Target;
  readonly #resolver: TargetResolver;
  readonly #judge: Judge;
  readonly #stillFrames: number;
  #last: { object: object; verdict: Verdict } | undefined;
  #control: { element: Element; point: Point } | undefined;
  #stillFor = 0;
  #speed: number | undefined;

  constructor(runtime: Runtime, target: Target, judge: Judge, mayMove: boolean) {
    this.#runtime = runtime;
    this.#target = target;
    this.#resolver = new TargetResolver(runtime.scene, target);
    this.#judge = judge;
    this.#stillFrames = mayMove ? 0 : STILL_FRAMES;
  }

  /** To be called once a frame. Throws if the target is ambiguous. */
  look(): Spot | undefined {
    const [first, second] = this.#resolver.all();
    if (!first) return this.#lookInDom();
    this.#control = undefined;
    const object = second ? findOnlyTarget(this.#runtime.scene, this.#target) : first;
    const before = this.#last && this.#last.object === object ? this.#last.verdict : undefined;
    this.#last = { object, verdict: this.#judge(this.#runtime, object) };
    const now = this.#last.verdict;
    // The centre alone counts, so that a button may pulse or spin in its place.
    const moved = now.ok && before?.ok ? distance(now.centre, before.centre) : undefined;
    this.#stillFor = moved !== undefined && moved <= STILL_PIXELS ? this.#stillFor + 1 : 0;
    if (moved !== undefined && moved > STILL_PIXELS) this.#speed = moved;
    this.isSettling = now.ok && this.#speed === undefined;
    return now.ok && this.#stillFor >= this.#stillFrames ? { point: now.point, object } : undefined;
  }

  /** A text that the scene lacks may be the caption of a DOM control. */
  #lookInDom(): Spot | undefined {
    const runtime = this.#runtime;
    const before = this.#control;
    [this.#last, this.#control, this.isSettling] = [undefined, undefined, false];
    const [element, another] = controlsNamedBy(runtime, this.#target);
    if (!element) return undefined;
    if (another) {
      const message = `Several DOM controls have the text of ${quote(this.#target)}. describe_scene gives their points.`;
      throw new CommandError("ambiguous_target", message);
    }
    const canvas = gameCanvas(runtime);
    const [box, area] = [element.getBoundingClientRect(), contentRect(canvas)];
    const point = { x: box.x + box.width / 2 - area.x, y: box.y + box.height / 2 - area.y };
    this.#control = { element, point };
    if (this.#stillFrames === 0) return { point };
    if (!isReached(runtime, element, reveal(canvas, point))) return undefined;
    const isStill = before?.element === element && distance(before.point, point) <= STILL_PIXELS;
    this.#stillFor = isStill ? this.#stillFor + 1 : 0;
    this.isSettling = true;
    return this.#stillFor >= this.#stillFrames ? { point } : undefined;
  }

  /** Why the last look gave nothing. `waited` says for how long it was tried. */
  failure(waited: string): CommandError {
    const { scene } = this.#runtime;
    if (this.#control) {
      const reason = "It is disabled, covered or moving.";
      const message = `${waited}, ${describeElement(this.#control.element)} ${FAILINGS.hittable}. ${reason}`;
      return new CommandError("not_actionable", message, { check: "hittable", reason });
    }
    if (!this.#last) {
      const { errorCode, message } = this.#resolver.noMatch();
      return new CommandError(errorCode, `${waited}, the target was not found. ${message}`, {
        check: "exists",
      });
    }
    const { object, verdict } = this.#last;
    const motion =
      this.#speed === undefined
        ? "It has only just appeared."
        : `It last moved ${Number(this.#speed.toFixed(2))} px in a frame. Pass force to act on a moving target.`;
    const { check, reason } = verdict.ok ? ({ check: "still", reason: motion } as const) : verdict;
    const message = `${waited}, ${quote(this.#target)} ${FAILINGS[check]}. ${reason} The target is ${describeObject(scene, object)}.`;
    return new CommandError("not_actionable", message, {
      check,
      reason,
      target: scene.identityOf(object),
    });
  }
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
