import gsap from "gsap";
import { Assets, type Container } from "pixi.js";

export interface Screen extends Container {
  /** Runs once the screen has faded in. */
  enter?(): Promise<void> | void;
  leave?(): void;
}

const FADE_SECONDS = 0.25;

export class Navigation {
  private readonly stage: Container;
  private current: Screen | undefined;

  constructor(stage: Container) {
    this.stage = stage;
  }

  async go(bundle: string, createScreen: () => Screen): Promise<void> {
    const previous = this.current;
    if (previous) previous.interactiveChildren = false;
    await Assets.loadBundle(bundle);
    if (previous) {
      await gsap.to(previous, { alpha: 0, duration: FADE_SECONDS });
      previous.leave?.();
      previous.destroy({ children: true });
    }
    const next = this.stage.addChild(createScreen());
    this.current = next;
    next.alpha = 0;
    next.interactiveChildren = false;
    await gsap.to(next, { alpha: 1, duration: FADE_SECONDS });
    next.interactiveChildren = true;
    await next.enter?.();
  }
}
