// Real time and the real console, by names that cannot be taken for the game's. In page code a bare global
// is always the browser's original (see `scripts/isolate.ts`), and `globalThis.name` is the game's.

export const realNow = (): number => performance.now();
export const realDate = (): number => Date.now();
export const log = (...values: unknown[]): void => console.log(...values);

const hiddenGetter =
  globalThis.document && Object.getOwnPropertyDescriptor(Document.prototype, "hidden")?.get;
/** Whether the tab is really hidden, whatever `simulate_window` tells the game. */
export const isTabHidden = (): boolean => hiddenGetter?.call(document) ?? false;
