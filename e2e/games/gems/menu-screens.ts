import gsap from "gsap";
import { BlurFilter, Container } from "pixi.js";
import type { Screen } from "./navigation.ts";
import { Button, caption, HEIGHT, sprite, starfield, WIDTH } from "./ui.ts";

const MIDDLE = WIDTH / 2;

export class LoadingScreen extends Container implements Screen {
  private readonly spinner = sprite("star", { x: MIDDLE, y: 200, scale: 2 });

  constructor() {
    super();
    this.addChild(this.spinner, caption("Loading", MIDDLE, 270, 22));
    gsap.to(this.spinner, { angle: 360, duration: 1, ease: "none", repeat: -1 });
  }

  leave(): void {
    gsap.killTweensOf(this.spinner);
  }
}

export class MenuScreen extends Container implements Screen {
  readonly playButton: Button;

  constructor(headline: string, onPlay: () => void) {
    super();
    this.playButton = new Button("Play", onPlay);
    this.playButton.position.set(MIDDLE, HEIGHT + 120);
    const logo = { x: MIDDLE, y: 140 };
    this.addChild(
      starfield(60),
      sprite("ruby", { ...logo, scale: 2.8, filters: [new BlurFilter({ strength: 14 })] }),
      sprite("ruby", { ...logo, scale: 2 }),
      caption(headline, MIDDLE, 245, 48),
      this.playButton,
    );
  }

  async enter(): Promise<void> {
    await gsap.to(this.playButton, { y: 350, duration: 0.8, delay: 0.2, ease: "back.out" });
  }

  leave(): void {
    gsap.killTweensOf(this.playButton);
  }
}
