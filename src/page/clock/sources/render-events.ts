import { clearTimeout, requestAnimationFrame, setTimeout } from "../../platform/natives.ts";
import { around, aroundSetter } from "../../platform/patch.ts";
import type { Animations } from "./animations.ts";
import { watchLayout } from "./layout-news.ts";

const CSS_EVENTS = [
  ...["start", "iteration", "end", "cancel"].map((phase) => `animation${phase}`),
  ...["run", "start", "end", "cancel"].map((phase) => `transition${phase}`),
];
const ANIMATION_EVENTS = ["finish", "cancel", "remove"];
/** The wait for a browser that has stopped rendering. */
const RENDER_PATIENCE_MS = 2000;
const MOST_RENDERS = 30;

/**
 * The browser tells of resizes and animations only when it renders. So stepping waits for it to render
 * after a resize, and after an animation has begun, ended or repeated if the page listens for that.
 */
export function gateRenderEvents(animations: Animations): () => Promise<void> | undefined {
  const heard = new Set<string>();
  let starved = false;
  const listen =
    (type: string) =>
    (call: () => unknown): unknown => {
      heard.add(type);
      return call();
    };
  around(EventTarget.prototype, "addEventListener", (call, target, [type]) =>
    target instanceof Animation || CSS_EVENTS.includes(String(type))
      ? listen(String(type))(call)
      : call(),
  );
  for (const owner of [window, Document.prototype, HTMLElement.prototype, SVGElement.prototype]) {
    for (const type of CSS_EVENTS) aroundSetter(owner, `on${type}`, listen(type));
  }
  for (const type of ANIMATION_EVENTS) aroundSetter(Animation.prototype, `on${type}`, listen(type));
  const listensFor = (types: string[]): boolean =>
    types.some((type) => heard.has(type)) ||
    document.querySelector(types.map((type) => `[on${type}]`).join()) !== null;

  const rendered = (): Promise<void> =>
    nextRender((renders) => {
      starved = !renders;
    });

  async function eventsSent(resized: boolean): Promise<void> {
    // An intersection observer hears in a task that follows the render.
    if (resized) await rendered();
    for (let left = MOST_RENDERS; animations.starting && left > 0 && !starved; left--)
      await rendered();
    await rendered();
  }

  const takeLayoutNews = watchLayout();
  return () => {
    const [animated, resized] = [animations.takeNews(), takeLayoutNews()];
    if (!(animated || resized) || starved || document.hidden) return undefined;
    const types =
      animated === "repeated" ? ["animationiteration"] : [...CSS_EVENTS, ...ANIMATION_EVENTS];
    return resized || listensFor(types) ? eventsSent(resized) : undefined;
  };
}

/** Resolves in a task after the browser has rendered, or has failed to. `onNews` hears which. */
export function nextRender(onNews?: (renders: boolean) => void): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      onNews?.(false);
      resolve();
    }, RENDER_PATIENCE_MS);
    requestAnimationFrame(() => {
      onNews?.(true);
      clearTimeout(timer);
      setTimeout(resolve);
    });
  });
}
