// Real time and randomness, by names that cannot be taken for the game's. In page code a bare global
// is always the browser's original (see `scripts/isolate.ts`), and `globalThis.name` is the game's.

export const realNow = (): number => performance.now();
export const realDate = (): number => Date.now();
export const random = (): number => Math.random();
export const log = (...values: unknown[]): void => console.log(...values);

const nativeSetTimeout = setTimeout as Window["setTimeout"];
const nativeClearTimeout = clearTimeout as Window["clearTimeout"];
const nativeSetInterval = setInterval as Window["setInterval"];
const nativeClearInterval = clearInterval as Window["clearInterval"];
const requestFrame = (callback: FrameRequestCallback): number => requestAnimationFrame(callback);
const cancelFrame = (id: number): void => cancelAnimationFrame(id);
const whenIdle = typeof requestIdleCallback === "function" ? requestIdleCallback : undefined;
const toBitmap = (typeof createImageBitmap === "function" &&
  createImageBitmap) as typeof createImageBitmap;

export {
  cancelFrame as cancelAnimationFrame,
  nativeClearInterval as clearInterval,
  nativeClearTimeout as clearTimeout,
  nativeSetInterval as setInterval,
  nativeSetTimeout as setTimeout,
  requestFrame as requestAnimationFrame,
  toBitmap as createImageBitmap,
  whenIdle as requestIdleCallback,
};
