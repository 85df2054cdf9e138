import { NATIVES_KEY } from "../../protocol/page-names.ts";

function saveNatives() {
  return {
    setTimeout: globalThis.setTimeout.bind(globalThis) as Window["setTimeout"],
    clearTimeout: globalThis.clearTimeout.bind(globalThis) as Window["clearTimeout"],
    setInterval: globalThis.setInterval.bind(globalThis) as Window["setInterval"],
    clearInterval: globalThis.clearInterval.bind(globalThis) as Window["clearInterval"],
    requestAnimationFrame: globalThis.requestAnimationFrame.bind(globalThis),
    cancelAnimationFrame: globalThis.cancelAnimationFrame.bind(globalThis),
    /** Safari has none. */
    requestIdleCallback: globalThis.requestIdleCallback?.bind(globalThis),
    realNow: globalThis.performance.now.bind(globalThis.performance),
    realDate: globalThis.Date.now,
    random: globalThis.Math.random,
    createImageBitmap: globalThis.createImageBitmap?.bind(globalThis),
    log: globalThis.console.log,
  };
}

// Kept on the page, so that a harness bundle that loads after the clock is installed gets them too.
const SAVED = Symbol.for(NATIVES_KEY);
const page = globalThis as { [SAVED]?: ReturnType<typeof saveNatives> };
page[SAVED] ??= saveNatives();

/**
 * The page's own time and randomness, which the game's clock replaces. The build points bundled
 * libraries at these as well.
 */
export const {
  setTimeout,
  clearTimeout,
  setInterval,
  clearInterval,
  requestAnimationFrame,
  cancelAnimationFrame,
  requestIdleCallback,
  realNow,
  realDate,
  random,
  createImageBitmap,
  log,
} = page[SAVED];
