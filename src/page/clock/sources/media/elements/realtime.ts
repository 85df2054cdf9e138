import { afterGetter, around, aroundSetter } from "../../../../platform/patch.ts";
import type { SourceHooks } from "../../../source.ts";
import type { ElementFinder } from "./finder.ts";
import { native } from "./native.ts";

/**
 * In real time the browser plays the elements. While game time stands still their rate is set to 0,
 * which, unlike `pause()`, leaves only the rate and its event to be kept from the game.
 */
export function holdWhileStill(finder: ElementFinder): SourceHooks {
  const { prototype } = HTMLMediaElement;
  const playing = new Set<HTMLMediaElement>();
  /** For each element that is held, the rate that the game gave it. */
  const rates = new Map<HTMLMediaElement, number>();
  /** How many of an element's coming `ratechange` events are of our making. */
  const ownChanges = new WeakMap<HTMLMediaElement, number>();
  let still = false;

  function setRate(element: HTMLMediaElement, rate: number): void {
    if (rate === native.get(element, "playbackRate")) return;
    ownChanges.set(element, (ownChanges.get(element) ?? 0) + 1);
    native.set(element, "playbackRate", rate);
  }
  function hold(element: HTMLMediaElement): void {
    const rate = native.get(element, "playbackRate");
    if (!still || rate === 0) return;
    rates.set(element, rate);
    setRate(element, 0);
  }

  afterGetter<HTMLMediaElement, number>(
    prototype,
    "playbackRate",
    (rate, element) => rates.get(element) ?? rate,
  );
  aroundSetter<HTMLMediaElement>(prototype, "playbackRate", (set, element) => {
    set();
    if (rates.delete(element) || playing.has(element)) hold(element);
  });
  around<HTMLMediaElement>(prototype, "play", (call, element) => {
    hold(element);
    return call();
  });
  finder.heard.on(({ element, event }) => {
    const own = ownChanges.get(element) ?? 0;
    if (event.type === "ratechange" && own > 0) {
      ownChanges.set(element, own - 1);
      event.stopImmediatePropagation();
    }
    // A new load drops the events that were on their way, and resets the rate.
    if (event.type === "emptied") ownChanges.delete(element);
    if (element.paused) playing.delete(element);
    else if (playing.add(element)) hold(element);
  });

  return {
    setSpeed(speed) {
      still = speed === 0;
      for (const element of playing) hold(element);
      if (still) return;
      for (const [element, rate] of rates) setRate(element, rate);
      rates.clear();
    },
  };
}
