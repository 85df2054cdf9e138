import type { Container, Renderer } from "pixi.js";
import type { PointerModel } from "../page/input/pointer-model.ts";

export function pointerModel(
  stage: () => Container | undefined,
  renderer: () => Renderer | undefined,
): PointerModel {
  return {
    hitTest: (x, y) => {
      const root = stage();
      const { events, screen } = renderer() ?? {};
      if (!root || !events || !screen) return undefined;
      events.rootBoundary.rootTarget = root;
      return events.rootBoundary.hitTest(x * screen.width, y * screen.height) ?? undefined;
    },
  };
}
