/**
 * Fast-forward for Canvas 2D, under the invariants of `../call-queue.ts`. While frames are stepped,
 * a context's calls go to its mirror and into a queue, and not to the browser. Common questions are
 * answered from the mirror. Anything else flushes the queue and runs at once.
 */
import type { Handler, Interceptor, Native } from "../../platform/canvas2d/contexts.ts";
import type { Track } from "../../platform/canvas2d/methods.ts";
import type { Mirror } from "../../platform/canvas2d/mirror.ts";
import { measure, settingAfter } from "../../platform/canvas2d/scratch.ts";
import {
  ALIGN,
  BASELINE,
  COMMON_COUNT,
  FILL,
  FILTER,
  FONT,
  SETTINGS,
  STROKE,
} from "../../platform/canvas2d/state.ts";
import { around } from "../../platform/patch.ts";
import { HAS_PATH, WIPES } from "./dead-calls.ts";
import { ditheringOf } from "./dithering.ts";
import { isFontKnown, isFontSettled, noteFont, relativeFontKey } from "./fonts.ts";
import { DEFERRABLE, FILL_DITHER, INDEPENDENT, Operation, Role } from "./operations.ts";
import { Queue, Target, targets } from "./queue.ts";
import { asksForSoftware, attributesOf, paintsInSoftware } from "./software.ts";
import { flushBeforeSourcesChange, hasLinkedFilter, hold, holdImage } from "./sources.ts";

interface Host {
  /** Whether calls may be put off now. */
  readonly stepping: boolean;
}

/** Stands in the queue for the reset that a resize is about to make. */
const RESIZE = new Operation(() => {}, Role.reset);

/** To find out how a canvas is painted takes time, which only one that is redrawn often repays. */
const WIPES_UNTIL_ASKED = 20;
const TEXT_SETTINGS = [FONT, ALIGN, BASELINE];

const streamed = new WeakSet<object>();
let lastTarget: Target | undefined;

function targetOf(mirror: Mirror): Target {
  if (lastTarget?.mirror === mirror) return lastTarget;
  lastTarget = targets.get(mirror.canvas);
  if (lastTarget) return lastTarget;
  const target = new Target(mirror, streamed.has(mirror.canvas));
  targets.set(mirror.canvas, target);
  target.awaitsPixels = lacksAlpha(mirror);
  if (asksForSoftware(mirror.context)) target.skipsDraws = true;
  return target;
}

function lacksAlpha({ context }: Mirror): boolean {
  return attributesOf(context).alpha === false;
}

export class Deferral2d implements Interceptor {
  readonly #host: Host;
  readonly #beforeRead: (source: unknown, reader: string) => void;

  /** `beforeRead` flushes a canvas of any kind. */
  constructor(host: Host, beforeRead: (source: unknown, reader: string) => void) {
    this.#host = host;
    this.#beforeRead = beforeRead;
    flushBeforeSourcesChange();
    around<HTMLCanvasElement>(HTMLCanvasElement.prototype, "captureStream", (call, canvas) => {
      beforeRead(canvas, "captureStream");
      streamed.add(canvas);
      const target = targets.get(canvas);
      if (target) target.isStreamed = true;
      return call();
    });
  }

  method(name: string, native: Native, track: Track | undefined): Handler {
    const isIndependent = INDEPENDENT.test(name);
    const run: Handler = (mirror, given) => {
      const [target, { wipes }] = [targetOf(mirror), mirror];
      if (!isIndependent) target.queue?.flush(name);
      if (name === "drawImage" || name === "createPattern") this.#beforeRead(given[0], name);
      const result = Reflect.apply(native, mirror.context, given);
      track?.(mirror, ...(given as never[]));
      if (mirror.wipes > wipes && name !== "reset") target.awaitsPixels = false;
      if (!isIndependent && wipes > WIPES_UNTIL_ASKED && this.#host.stepping)
        target.skipsDraws ??= paintsInSoftware(mirror.context);
      return result;
    };
    if (name === "measureText") return this.#measureText(run);
    const deferrable = DEFERRABLE[name];
    if (!deferrable || !track) return run;
    const [role, isSound, bits] = deferrable;
    const operation = new Operation(native, role, bits);
    if (name === "moveTo" || name === "lineTo") return this.#deferringPoint(operation, run);
    const refers = role === Role.draw || role === Role.drawPath || role === Role.clip;
    const canWait = (target: Target, given: unknown[]): boolean =>
      isSound(given) && (!refers || holdAll(name, target, given));
    const handler = this.#deferring(operation, track, canWait, run);
    if (name === "drawImage") {
      return (mirror, given) => {
        // A video is at the right picture only for a draw that has waited, even on a GPU.
        if (given[0] instanceof HTMLVideoElement) targetOf(mirror).skipsDraws = true;
        return handler(mirror, given);
      };
    }
    // With nothing saved it does nothing, and must not be taken for the end of a block.
    if (role !== Role.restore) return handler;
    return (mirror, given) => (mirror.saved.length > 0 ? handler(mirror, given) : undefined);
  }

  setter(setting: number, native: Native, track: Track): Handler {
    const run: Handler = (mirror, given) => {
      targetOf(mirror).queue?.flush(SETTINGS[setting]);
      Reflect.apply(native, mirror.context, given);
      track(mirror, given[0] as never);
      if (setting === FONT) noteFont(targetOf(mirror), given[0]);
    };
    const canWait = (target: Target, given: unknown[]): boolean => {
      const value = given[0];
      if (setting === FONT) {
        given[0] = target.relativeFonts.get(relativeFontKey(target, value) ?? "") ?? value;
        return isFontKnown(target, given[0]);
      }
      if (typeof value === "string" || typeof value === "number" || typeof value === "boolean")
        return true;
      return (
        setting <= STROKE && (value instanceof CanvasGradient || value instanceof CanvasPattern)
      );
    };
    const operation =
      setting < COMMON_COUNT
        ? new Operation(native, Role.set, 1 << setting)
        : new Operation(native, Role.other);
    return this.#deferring(operation, track, canWait, run);
  }

  getter(setting: number, native: Native): Handler {
    return (mirror) => {
      const { queue } = targetOf(mirror);
      const isMirrored =
        queue && setting < COMMON_COUNT && (setting !== FONT || isPlainText(mirror));
      const known = isMirrored ? settingAfter(setting, mirror.state.values[setting]) : undefined;
      if (known !== undefined) return known;
      queue?.flush(SETTINGS[setting]);
      return Reflect.apply(native, mirror.context, []);
    };
  }

  resizing(mirror: Mirror): void {
    const target = targetOf(mirror);
    target.queue?.push(RESIZE, target, [], 0);
    target.queue?.flush("a resize");
    target.awaitsPixels = lacksAlpha(mirror);
  }

  #deferring(
    operation: Operation,
    track: Track,
    canWait: (target: Target, given: unknown[]) => boolean,
    run: Handler,
  ): Handler {
    return (mirror, given) => {
      const target = targetOf(mirror);
      if (!this.#mayDefer(target) || !canWait(target, given)) return run(mirror, given);
      const { wipes } = mirror;
      track(mirror, ...(given as never[]));
      let flags = (mirror.wipes === wipes ? 0 : WIPES) | (mirror.path.parts > 0 ? HAS_PATH : 0);
      if (operation.bits >= FILL_DITHER) flags |= ditheringOf(operation, mirror, given);
      Queue.of(target).push(operation, target, given, flags);
      return undefined;
    };
  }

  /** The same for the commonest calls of all, written out so that the compiler can inline it. */
  #deferringPoint(operation: Operation, run: Handler): Handler {
    return (mirror, given) => {
      const target = targetOf(mirror);
      const x = given[0];
      const y = given[1];
      if (!this.#mayDefer(target) || typeof x !== "number" || typeof y !== "number")
        return run(mirror, given);
      mirror.path.addPoint(mirror.state.matrix, x, y);
      return Queue.of(target).push(operation, target, given, HAS_PATH);
    };
  }

  #mayDefer({ skipsDraws, isStreamed, awaitsPixels }: Target): boolean {
    return this.#host.stepping && skipsDraws === true && !isStreamed && !awaitsPixels;
  }

  #measureText(run: Handler): Handler {
    return (mirror, given) => {
      const [target, [text]] = [targetOf(mirror), given];
      const { values } = mirror.state;
      const isKnown = TEXT_SETTINGS.every((at) => settingAfter(at, values[at]) !== undefined);
      const isPlain = typeof text === "string" && isKnown && isPlainText(mirror);
      if (!target.queue || !isPlain || !isFontSettled(target, text)) return run(mirror, given);
      if (target.measuresAlike) return measure(text, values);
      // A canvas on the page takes on its element's direction, language and spacing.
      const [own, other] = [run(mirror, given) as TextMetrics, measure(text, values)];
      if (own.width > 0) {
        target.measuresAlike ??=
          own.width === other.width && own.actualBoundingBoxLeft === other.actualBoundingBoxLeft;
      }
      return own;
    };
  }
}

/** None of the rarer settings that shape text has been touched. */
function isPlainText({ state }: Mirror): boolean {
  return state.values.every((value, setting) => setting <= FILTER || value === undefined);
}

/** Holds all that a draw or a clip refers to. False if any of it cannot be held. */
function holdAll(name: string, target: Target, given: unknown[]): boolean {
  const { values } = target.mirror.state;
  if (hasLinkedFilter(target)) return false;
  if (name === "drawImage") return holdImage(target, given);
  if (name === "fillText" || name === "strokeText") {
    if (!isFontSettled(target, `${given[0]}`)) return false;
  }
  hold(given[0]);
  hold(values[FILL]);
  hold(values[STROKE]);
  return true;
}
