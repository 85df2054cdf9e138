import type { Runtime } from "../runtime.ts";

/** What every event of ours has. */
export const BUBBLING = { bubbles: true, cancelable: true, composed: true, view: window } as const;

/** Dispatches an event that is stamped with game time. False if a listener prevented its default. */
export function emit({ clock }: Runtime, target: EventTarget, event: Event): boolean {
  Object.defineProperty(event, "timeStamp", { value: clock.time.now() });
  return target.dispatchEvent(event);
}
