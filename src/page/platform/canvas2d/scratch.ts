/** Asks the browser about settings and text, on contexts that the game never sees. */

import { blankCanvas } from "../../../common/image-source.ts";
import { ALIGN, BASELINE, COMMON, FILL, FONT, SETTINGS } from "./state.ts";

type Context = OffscreenCanvasRenderingContext2D;

const MOST_REMEMBERED = 2000;

/** The harness's own contexts, which the patches leave alone. */
export const unwatched = new WeakSet<object>();

export function createContext(width: number, height: number): Context {
  const context = blankCanvas(width, height);
  unwatched.add(context);
  return context;
}

let shared: Context | undefined;
function scratch(): Context {
  shared ??= createContext(1, 1);
  return shared;
}

const accepted = SETTINGS.map(() => new Map<unknown, unknown>());

/**
 * What a common setting reads as once it is given this value. Undefined if the browser refuses the
 * value, or if its meaning depends on the page's styles.
 */
export function settingAfter(setting: number, value: unknown): unknown {
  if (Object(value) === value) {
    return value instanceof CanvasGradient || value instanceof CanvasPattern ? value : undefined;
  }
  const known = accepted[setting] as Map<unknown, unknown>;
  if (!known.has(value)) {
    if (known.size === MOST_REMEMBERED) known.clear();
    const name = SETTINGS[setting] as keyof typeof COMMON;
    // A refused value leaves the one before it standing, so it gives two different answers.
    const [first, second] = COMMON[name].map((before) => {
      Reflect.set(scratch(), name, before);
      Reflect.set(scratch(), name, value);
      return scratch()[name];
    });
    const isRelative = setting === FONT ? !/\dp[xt]/.test(`${value}`) : /curr/i.test(`${value}`);
    known.set(value, first === second && !isRelative ? first : undefined);
  }
  return known.get(value);
}

/** From 0 to 1. Undefined for a gradient, a pattern or a colour that is not understood. */
export function alphaOfColour(style: unknown): number | undefined {
  const colour = settingAfter(FILL, style);
  if (typeof colour !== "string") return undefined;
  if (colour.startsWith("#")) return 1;
  // An alpha that is nearly 1 is written as 1, and is not opaque.
  const alpha = Number(/^rgba\(.*, ([\d.]+)\)$/.exec(colour)?.[1]);
  return alpha >= 0 ? Math.min(alpha, 0.999) : undefined;
}

/** Measures with a context's font, alignment and baseline. */
export function measure(text: string, values: readonly unknown[]): TextMetrics {
  const context = scratch();
  for (const setting of [FONT, ALIGN, BASELINE])
    Reflect.set(context, SETTINGS[setting] as string, values[setting]);
  return context.measureText(text);
}
