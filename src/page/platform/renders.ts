// The wait is counted in ticks, so a thread that stood still loses only one.
const TICK_MS = 250;
const TICKS = 8;

/**
 * Calls `then(true)` from a frame callback once the browser has begun `count` renders. A page that is
 * out of view is never rendered, so after two seconds `then(false)` comes first.
 */
export function afterRenders(count: number, then: (rendered: boolean) => void): void {
  let ticks = 0;
  const timer = setInterval(() => {
    if (++ticks < TICKS) return;
    clearInterval(timer);
    then(false);
  }, TICK_MS);
  let left = count;
  requestAnimationFrame(function rendering(): void {
    if (--left > 0) return void requestAnimationFrame(rendering);
    clearInterval(timer);
    then(true);
  });
}

/** Resolves when what has been drawn so far is shown, which the browser does after its frame callbacks. */
export function painted(): Promise<undefined> {
  return new Promise((resolve) => afterRenders(2, () => resolve(undefined)));
}
