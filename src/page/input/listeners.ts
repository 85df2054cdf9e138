// Some events are sent only if the game listens for them, and the DOM does not tell who does.
//
// A real turn of the wheel reaches the legacy `mousewheel` listeners of each target that has no
// `wheel` listener. The browser does not do that for a script's event, so we send both names. A game
// that listens for both on one target would then scroll twice, so we note who listens for which.

import { around, aroundSetter } from "../platform/patch.ts";
import { lineageOf } from "../scene/stage-dom.ts";

let hasRawListener = false;
const listening = { wheel: new WeakSet<object>(), mousewheel: new WeakSet<object>() };

export function trackListeners(): void {
  around<object | undefined>(EventTarget.prototype, "addEventListener", (call, target, [type]) => {
    call();
    if (type === "wheel" || type === "mousewheel") listening[type].add(target ?? window);
    hasRawListener ||= type === "pointerrawupdate";
  });
  for (const owner of [window, Document.prototype, HTMLElement.prototype, SVGElement.prototype]) {
    aroundSetter(owner, "onpointerrawupdate", (set) => {
      hasRawListener = true;
      set();
    });
  }
}

/** Few games do, and the event is a third of a move's cost. */
export function listensForRawUpdates(): boolean {
  return hasRawListener && "onpointerrawupdate" in window;
}

export function wheelEventTypes(element: Element): string[] {
  const listens = (target: object, type: keyof typeof listening): boolean =>
    listening[type].has(target) || Boolean(Reflect.get(target, `on${type}`));
  const listensForBoth = [...lineageOf(element), document, window].some(
    (target) => listens(target, "wheel") && listens(target, "mousewheel"),
  );
  return listensForBoth ? ["wheel"] : ["wheel", "mousewheel"];
}
