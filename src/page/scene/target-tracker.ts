import { CommandError } from "../../protocol/command-error.ts";
import type { Target } from "../../protocol/commands/target.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { quote } from "../../util/text.ts";
import type { Actionability } from "./actionability.ts";
import type { Scene } from "./scene.ts";
import { TargetResolver } from "./target-resolver.ts";
import { findOnlyTarget } from "./targets.ts";

const STILL_PIXELS = 0.05;

const FAILURES = {
  visible: "is not visible",
  on_screen: "is not on screen",
  still: "is not still",
  hittable: "is not hittable",
} as const;

/** Where to act, and on which object if it is one of the scene. */
export interface ActionPoint {
  point: Point;
  object?: object;
}

/** Follows one target from frame to frame, until it is ready to be acted on. */
export class TargetTracker {
  /** True while all is well, and it has only to stay where it is for another frame or two. */
  isSettling = false;
  readonly #scene: Scene;
  readonly #target: Target;
  readonly #resolver: TargetResolver;
  readonly #check: (object: object) => Actionability;
  readonly #stillFrames: number;
  #last: { object: object; result: Actionability } | undefined;
  #stillFor = 0;
  #speed: number | undefined;

  constructor(
    scene: Scene,
    target: Target,
    check: (object: object) => Actionability,
    mayMove: boolean,
  ) {
    this.#scene = scene;
    this.#target = target;
    this.#resolver = new TargetResolver(scene, target);
    this.#check = check;
    this.#stillFrames = mayMove ? 0 : LIMITS.input.stillFrames;
  }

  /** To be called once a frame. Throws if the target is ambiguous. */
  update(): ActionPoint | undefined {
    const [first, second] = this.#resolver.all();
    if (!first) {
      [this.#last, this.isSettling] = [undefined, false];
      return undefined;
    }
    const object = second ? findOnlyTarget(this.#scene, this.#target) : first;
    const before = this.#last && this.#last.object === object ? this.#last.result : undefined;
    this.#last = { object, result: this.#check(object) };
    const now = this.#last.result;
    // The centre alone counts, so that a button may pulse or spin in its place.
    const moved = now.ok && before?.ok ? distance(now.centre, before.centre) : undefined;
    this.#stillFor = moved !== undefined && moved <= STILL_PIXELS ? this.#stillFor + 1 : 0;
    if (moved !== undefined && moved > STILL_PIXELS) this.#speed = moved;
    this.isSettling = now.ok && this.#speed === undefined;
    return now.ok && this.#stillFor >= this.#stillFrames ? { point: now.point, object } : undefined;
  }

  /** Why the last update gave nothing. `waited` says for how long it was tried. */
  failure(waited: string): CommandError {
    const scene = this.#scene;
    if (!this.#last) {
      const { errorCode, message } = this.#resolver.noMatch();
      return new CommandError(errorCode, `${waited}, the target was not found. ${message}`, {
        check: "exists",
      });
    }
    const { object, result } = this.#last;
    const motion =
      this.#speed === undefined
        ? "It has only just appeared."
        : `It last moved ${Number(this.#speed.toFixed(2))} px in a frame. Pass force to act on a moving target.`;
    const check = result.ok ? "still" : result.check;
    const reason = result.ok ? motion : result.reason();
    const message = `${waited}, ${quote(this.#target)} ${FAILURES[check]}. ${reason} The target is ${scene.describe(object)}.`;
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
