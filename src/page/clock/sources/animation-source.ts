import type { SourceHooks, SourceHost } from "../source.ts";
import { Animations } from "./animations.ts";
import { gateRenderEvents } from "./render-events.ts";

export function animationSource({ roots, repeatable }: SourceHost): SourceHooks {
  const animations = new Animations(roots);
  const renderEvents = repeatable ? gateRenderEvents(animations) : undefined;
  return {
    setSpeed: (speed) => animations.setSpeed(speed),
    isActive: () => animations.any,
    advance: (deltaMs) => animations.advance(deltaMs),
    waitsFor: () => {
      animations.sync();
      return renderEvents?.();
    },
  };
}
