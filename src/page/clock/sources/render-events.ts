import { isTabHidden } from "../../platform/natives.ts";
import { afterGetter, around, aroundSetter } from "../../platform/patch.ts";
import { afterRenders } from "../../platform/renders.ts";
import type { Animations } from "./animations/animations.ts";
import { watchLayout } from "./layout-changes.ts";

const ITERATION_EVENTS = ["animationiteration", "webkitAnimationIteration"];
const CSS_EVENTS = [
  ...ITERATION_EVENTS,
  ...["start", "end", "cancel"].map((phase) => `animation${phase}`),
  ...["run", "start", "end", "cancel"].map((phase) => `transition${phase}`),
  ...["AnimationStart", "AnimationEnd", "TransitionEnd"].map((name) => `webkit${name}`),
];
/** Those that an `Animation` object sends. */
const PLAYBACK_EVENTS = ["finish", "cancel", "remove"];
const ALL_EVENTS = [...CSS_EVENTS, ...PLAYBACK_EVENTS];
/** How many renders an animation is given to start. */
const MOST_RENDERS = 30;

/**
 * The browser tells of resizes and animations only when it renders. So a step waits for it to render
 * after a resize, and after an animation has begun, ended or repeated if the page listens for that.
 * Returns the source's `waitsFor`.
 */
export function gateRenderEvents(animations: Animations): () => Promise<void> | undefined {
  const listensFor = watchListeners();
  const takeLayoutChange = watchLayout();
  let renders = true;
  let awaitsReady = false;
  afterGetter(Animation.prototype, "ready", (ready) => {
    awaitsReady = true;
    return ready;
  });

  const rendered = (): Promise<void> =>
    nextRender((happened) => {
      renders = happened;
    });

  async function eventsSent(resized: boolean): Promise<void> {
    // An intersection observer hears in a task that follows the render.
    if (resized) await rendered();
    for (let left = MOST_RENDERS; animations.starting && left > 0 && renders; left--)
      await rendered();
    await rendered();
  }

  return () => {
    const [change, resized] = [animations.takeChange(), takeLayoutChange()];
    const readyIsDue = awaitsReady && animations.starting;
    awaitsReady = false;
    if (!(change || resized || readyIsDue) || !renders || isTabHidden()) return undefined;
    const types = change === "iteration" ? ITERATION_EVENTS : ALL_EVENTS;
    return resized || readyIsDue || listensFor(types) ? eventsSent(resized) : undefined;
  };
}

/** Returns a function that tells whether the page has ever listened for one of some events. */
function watchListeners(): (types: string[]) => boolean {
  const heard = new Set<unknown>();
  around(EventTarget.prototype, "addEventListener", (call, target, [type]) => {
    if (target instanceof Animation || CSS_EVENTS.includes(type as string)) heard.add(type);
    return call();
  });
  function watchHandlers(owner: object, types: string[]): void {
    for (const type of types) {
      aroundSetter(owner, `on${type.toLowerCase()}`, (set) => {
        heard.add(type);
        set();
      });
    }
  }
  for (const owner of [window, Document.prototype, HTMLElement.prototype, SVGElement.prototype])
    watchHandlers(owner, CSS_EVENTS);
  watchHandlers(Animation.prototype, PLAYBACK_EVENTS);
  return (types) =>
    types.some((type) => heard.has(type)) ||
    document.querySelector(types.map((type) => `[on${type.toLowerCase()}]`).join()) !== null;
}

/** Resolves in a task after the browser has rendered, or has failed to. `report` hears which. */
export function nextRender(report?: (rendered: boolean) => void): Promise<void> {
  return new Promise((resolve) => {
    afterRenders(1, (rendered) => {
      report?.(rendered);
      setTimeout(resolve);
    });
  });
}
