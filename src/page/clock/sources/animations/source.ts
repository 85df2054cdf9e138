import type { SourceHooks, SourceHost } from "../../source.ts";
import { gateRenderEvents } from "../render-events.ts";
import { Animations } from "./animations.ts";
import { patchAnimationApi } from "./api.ts";
import { GameTimeline } from "./timeline.ts";

/** CSS animations, transitions and Web Animations, and the events that the browser sends as it renders. */
export function animationSource(host: SourceHost, unwatched = false): SourceHooks {
  const timeline = new GameTimeline(host);
  const animations = new Animations(host.roots, timeline);
  patchAnimationApi(animations, timeline);
  const renderEvents = host.repeatable ? gateRenderEvents(animations) : undefined;

  // A hover or a command can start an animation while time stands still. Looking for those makes the
  // browser render 60 times a second, so a page that has only stepped input goes without.
  let watching = false;
  function watch(): void {
    animations.sync();
    watching = !animations.free && !unwatched;
    if (watching) requestAnimationFrame(watch);
  }

  return {
    setSpeed(speed) {
      timeline.flowing = speed > 0;
      animations.setSpeed(speed);
      if (!watching) watch();
    },
    isActive: () => animations.held.size > 0,
    advance: (deltaMs) => animations.advance(deltaMs),
    waitsFor() {
      animations.sync();
      return renderEvents?.();
    },
  };
}
