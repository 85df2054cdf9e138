/**
 * When a run stops, its last frame must be drawn before anyone sees the page. The browser shows nothing
 * without calling the frame callbacks first, so one of those draws it.
 *
 * Between two steps of a script, that would draw a frame that nobody looks at. So Playwright tells us
 * when it has sent a step, and again just before the script gets the reply. Only from then on can the
 * script ask for a screenshot, and by the browser's next frame it has often sent another step.
 */
import { STEPPING_GLOBAL } from "../../protocol/page-names.ts";
import type { Clock } from "../clock/clock.ts";

/** How long a stop goes undrawn if Node is silent, as it is at a breakpoint. */
const PATIENCE_MS = 100;

export function flushBeforeShowing(clock: Clock, flush: () => void): void {
  let requested = false;
  let awaitsReply = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function flushIfStopped(): void {
    if (!clock.stepping) flush();
  }

  function showSoon(): void {
    clearTimeout(timer);
    if (awaitsReply) timer = setTimeout(() => clock.stepping || setAwaitsReply(false), PATIENCE_MS);
    if (awaitsReply || requested) return;
    requested = true;
    requestAnimationFrame(() => {
      requested = false;
      if (awaitsReply) return;
      // A hold may be waiting for the picture of a video that a queued call reads.
      if (clock.held) void clock.held.then(flushIfStopped);
      else flushIfStopped();
    });
  }

  function setAwaitsReply(value: boolean): void {
    awaitsReply = value;
    showSoon();
  }

  clock.stopping.on(showSoon);
  Reflect.defineProperty(window, STEPPING_GLOBAL, { value: setAwaitsReply });
}
