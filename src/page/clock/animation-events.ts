import { around, aroundSetter } from "../../protocol/around.ts";
import { clearTimeout, requestAnimationFrame, setTimeout } from "../natives.ts";
import type { Clock } from "./clock.ts";

const CSS_EVENTS = [
  ...["start", "iteration", "end", "cancel"].map((phase) => `animation${phase}`),
  ...["run", "start", "end", "cancel"].map((phase) => `transition${phase}`),
];
const ANIMATION_EVENTS = ["finish", "cancel", "remove"];
/** The wait for a browser that has stopped rendering. */
const RENDER_PATIENCE_MS = 2000;
const MOST_RENDERS = 30;

/**
 * The browser sends animation events only when it renders. So after an animation has begun, ended or
 * repeated, stepping waits for it to render, if the page listens for such events at all.
 */
export function gateAnimationEvents({ animations, stepper }: Clock): void {
  let listening = false;
  let starved = false;
  const listen = (call: () => unknown): unknown => {
    listening = true;
    return call();
  };
  around(EventTarget.prototype, "addEventListener", (call, target, [type]) =>
    target instanceof Animation || CSS_EVENTS.includes(String(type)) ? listen(call) : call(),
  );
  for (const owner of [window, Document.prototype, HTMLElement.prototype, SVGElement.prototype]) {
    for (const type of CSS_EVENTS) aroundSetter(owner, `on${type}`, listen);
  }
  for (const type of ANIMATION_EVENTS) aroundSetter(Animation.prototype, `on${type}`, listen);
  const hasInlineHandler = (): boolean =>
    document.querySelector(CSS_EVENTS.map((type) => `[on${type}]`).join()) !== null;

  const rendered = (): Promise<void> =>
    new Promise((resolve) => {
      const timer = setTimeout(() => {
        starved = true;
        resolve();
      }, RENDER_PATIENCE_MS);
      requestAnimationFrame(() => {
        starved = false;
        clearTimeout(timer);
        setTimeout(resolve);
      });
    });

  async function eventsSent(): Promise<void> {
    for (let left = MOST_RENDERS; animations.starting && left > 0 && !starved; left--)
      await rendered();
    await rendered();
  }

  stepper.barriers.push(() => {
    if (!animations.takeNews() || starved || document.hidden) return undefined;
    return listening || hasInlineHandler() ? eventsSent() : undefined;
  });
}
