/** Whether `self` is the `this` of a call such as `setTimeout()` or `window.setTimeout()`. */
export function isOwnWindow(self: unknown): boolean {
  return (self ?? globalThis) === globalThis;
}
