/**
 * The one set of patches on 2D contexts. They keep a `Mirror` of each context, which tells the
 * Canvas 2D adapter what is drawn, and they let fast-forward take a call in the browser's place.
 *
 * They run thousands of times a frame, so they use `replaceMethod` and not `around`.
 */
import { around, aroundSetter, replaceAccessor, replaceMethod } from "../patch.ts";
import { METHODS, mirrors, type Track } from "./methods.ts";
import { type Context2d, type DrawListener, Mirror } from "./mirror.ts";
import { settingAfter, unwatched } from "./scratch.ts";
import { ALPHA, FONT, SETTINGS, STROKE } from "./state.ts";

export type Native = (this: unknown, ...given: unknown[]) => unknown;
export type Handler = (mirror: Mirror, given: unknown[]) => unknown;

/** Takes over the patched members. Each handler must see to it that `native` and `track` run. */
export interface Interceptor {
  method(name: string, native: Native, track: Track | undefined): Handler;
  setter(setting: number, native: Native, track: Track): Handler;
  getter(setting: number, native: Native): Handler;
  /** The canvas is about to be cleared by being given a size. */
  resizing(mirror: Mirror): void;
}

let createListener: ((mirror: Mirror) => DrawListener) | undefined;
let lastContext: unknown;
let lastMirror: Mirror | undefined;

/** Gives each 2D canvas that is used from now on a listener. */
export function listenToDraws(create: typeof createListener): void {
  createListener = create;
}

export function patchContexts2d(interceptor?: Interceptor): void {
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    for (const name of Object.getOwnPropertyNames(prototype)) {
      const { value, get, set } = Object.getOwnPropertyDescriptor(prototype, name) ?? {};
      const setting = SETTINGS.indexOf(name);
      const track: Track | undefined = setting < 0 ? Reflect.get(METHODS, name) : trackSet(setting);
      if (get && set && track) {
        const handler = interceptor?.setter(setting, set, track);
        replaceAccessor(
          prototype,
          name,
          "set",
          handler ? handled(set, handler) : tracked(set, track),
        );
        if (interceptor)
          replaceAccessor(prototype, name, "get", handled(get, interceptor.getter(setting, get)));
      } else if (typeof value === "function" && name !== "constructor") {
        if (interceptor)
          replaceMethod(prototype, name, handled(value, interceptor.method(name, value, track)));
        else if (track) replaceMethod(prototype, name, tracked(value, track));
      }
    }
  }
  watchResets(interceptor);
}

function trackSet(setting: number): Track {
  if (setting <= STROKE) {
    return ({ state }, value: unknown) => {
      // A colour that is refused leaves a gradient or a pattern in use, which must not be forgotten.
      const isAtStake =
        typeof state.values[setting] === "object" &&
        typeof value === "string" &&
        !/curr/i.test(value);
      if (!isAtStake || settingAfter(setting, value) !== undefined) state.set(setting, value);
    };
  }
  if (setting === FONT) {
    // Only the browser knows what a size such as `1em` comes to.
    return ({ state, context }, value: unknown) =>
      state.set(FONT, typeof value === "string" && /\dp[xt]/.test(value) ? value : context.font);
  }
  if (setting !== ALPHA) return ({ state }, value) => state.set(setting, value);
  return ({ state }, value: unknown) => {
    const alpha = Object(value) === value ? Number.NaN : Number(value);
    if (alpha >= 0 && alpha <= 1) state.set(setting, alpha);
  };
}

function tracked(native: Native, track: Track): Native {
  return {
    method(this: unknown, ...given: never[]): void {
      Reflect.apply(native, this, given);
      const mirror = this === lastContext ? lastMirror : mirrorOf(this);
      if (mirror) track(mirror, ...given);
    },
  }.method as Native;
}

function handled(native: Native, handler: Handler): Native {
  return {
    method(this: unknown, ...given: unknown[]): unknown {
      const mirror = this === lastContext ? lastMirror : mirrorOf(this);
      return mirror ? handler(mirror, given) : Reflect.apply(native, this, given);
    },
  }.method;
}

/** Undefined for the harness's own contexts, and for what is no context. */
function mirrorOf(context: unknown): Mirror | undefined {
  lastContext = context;
  lastMirror = mirrors.get(context as object);
  if (lastMirror || unwatched.has(context as object)) return lastMirror;
  if (context instanceof CanvasRenderingContext2D) lastMirror = createMirror(context);
  if (context instanceof OffscreenCanvasRenderingContext2D) lastMirror = createMirror(context);
  return lastMirror;
}

function createMirror(context: Context2d): Mirror {
  const mirror = new Mirror(context, context.canvas);
  mirrors.set(context, mirror).set(mirror.canvas, mirror);
  mirror.listener = createListener?.(mirror);
  return mirror;
}

/** Giving a canvas a size, even the one that it has, clears it and resets its context. */
function watchResets(interceptor: Interceptor | undefined): void {
  const resize = (call: () => unknown, canvas: object): unknown => {
    const mirror = mirrors.get(canvas);
    if (mirror) interceptor?.resizing(mirror);
    const result = call();
    mirror?.reset();
    return result;
  };
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas])
    for (const side of ["width", "height"]) aroundSetter(prototype, side, resize);
  for (const name of ["setAttribute", "removeAttribute"]) {
    around<Element>(Element.prototype, name, (call, element, [attribute]) => {
      const isSize = mirrors.has(element) && /^(width|height)$/i.test(String(attribute));
      const changes = isSize && (name === "setAttribute" || element.hasAttribute(`${attribute}`));
      return changes ? resize(call, element) : call();
    });
  }
}
