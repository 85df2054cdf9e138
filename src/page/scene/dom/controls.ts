import { around } from "../../platform/patch.ts";

/** The controls that say what they are. */
export const CONTROLS =
  "button, a[href], input, select, textarea, summary, [role=button], [onclick]";

const PRESSES = ["click", "pointerdown", "pointerup", "mousedown", "mouseup", "touchstart"];
const listening = new WeakSet<object>();

/** The DOM does not tell who listens, so this notes it from now on. */
export function trackPressListeners(): void {
  around<object | undefined>(EventTarget.prototype, "addEventListener", (call, target, [type]) => {
    call();
    if (target && PRESSES.includes(type as string)) listening.add(target);
  });
}

export function listensForPresses(element: Element): boolean {
  return listening.has(element) || PRESSES.some((type) => Reflect.get(element, `on${type}`));
}

/** Games make buttons of plain elements too. A listener or the shape of the cursor gives them away. */
export function isControl(element: Element): boolean {
  if (element.matches(CONTROLS)) return true;
  if (element.matches("html, body, canvas")) return false;
  const takesPresses =
    element.matches("[draggable=true i]") ||
    listensForPresses(element) ||
    startsHandCursor(element);
  return takesPresses && !element.querySelector("canvas");
}

/** The cursor is inherited, and the control is the element that sets it. */
function startsHandCursor(element: Element): boolean {
  const { cursor } = getComputedStyle(element);
  if (!/(pointer|grab)$/.test(cursor)) return false;
  return !element.parentElement || getComputedStyle(element.parentElement).cursor !== cursor;
}
