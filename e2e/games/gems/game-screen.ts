import gsap from "gsap";
import {
  type Application,
  BlurFilter,
  ColorMatrixFilter,
  Container,
  Matrix,
  RenderTexture,
  Sprite,
  type Ticker,
} from "pixi.js";
import { BOARD_PIXELS, Board } from "./board.ts";
import type { Screen } from "./navigation.ts";
import { Stats } from "./stats.ts";
import { caption, starfield } from "./ui.ts";

const ROUND_SECONDS = 60;
const FIRST_SNAPSHOT_MS = 1000;
const SNAPSHOT_PIXELS = 130;
const SIDEBAR_X = 545;

export class GameScreen extends Container implements Screen {
  readonly stats = new Stats();
  readonly board = new Board((gemsCleared) => this.countMove(gemsCleared));
  readonly scoreText = caption("0", SIDEBAR_X, 84, 36);
  readonly timeText = caption(String(ROUND_SECONDS), SIDEBAR_X, 182, 36);
  secondsLeft = ROUND_SECONDS;
  paused = false;

  private readonly app: Application;
  private readonly onEnd: (score: number) => void;
  private readonly stars = starfield(305);
  private readonly colors = new ColorMatrixFilter();
  private readonly frame = new Container({ x: 32, y: 32, filters: [this.colors] });
  private readonly snapshot = RenderTexture.create({
    width: SNAPSHOT_PIXELS,
    height: SNAPSHOT_PIXELS,
  });
  private readonly pauseButton = document.getElementById("pause") as HTMLButtonElement;

  constructor(app: Application, onEnd: (score: number) => void) {
    super();
    this.app = app;
    this.onEnd = onEnd;
    this.stars.filters = [new BlurFilter({ strength: 2, quality: 2 })];
    this.colors.saturate(0.2);
    this.frame.addChild(this.board);
    this.addChild(this.stars, this.frame, this.scoreText, this.timeText);
    this.addChild(caption("Score", SIDEBAR_X, 46, 16), caption("Time", SIDEBAR_X, 144, 16));
    this.addChild(new Sprite({ texture: this.snapshot, anchor: 0.5, x: SIDEBAR_X, y: 310 }));
  }

  enter(): void {
    this.app.ticker.add(this.countDown, this);
    this.pauseButton.classList.add("shown");
    this.pauseButton.onclick = () => this.togglePause();
    gsap.to(this.stars, { y: 12, duration: 3, ease: "sine.inOut", repeat: -1, yoyo: true });
    setTimeout(() => this.bakeSnapshot(), FIRST_SNAPSHOT_MS);
  }

  leave(): void {
    gsap.killTweensOf([this.stars, this.scoreText.scale]);
    this.snapshot.destroy(true);
  }

  private countDown({ deltaMS }: Ticker): void {
    if (this.paused) return;
    this.secondsLeft = Math.max(0, this.secondsLeft - deltaMS / 1000);
    this.timeText.text = Math.ceil(this.secondsLeft);
    if (this.secondsLeft > 0 || this.board.busy) return;
    this.app.ticker.remove(this.countDown, this);
    this.pauseButton.classList.remove("shown");
    this.onEnd(this.stats.score);
  }

  private countMove(gemsCleared: number): void {
    this.stats.recordMove(gemsCleared);
    this.scoreText.text = this.stats.score;
    gsap.fromTo(this.scoreText.scale, { x: 1.5, y: 1.5 }, { x: 1, y: 1, duration: 0.3 });
    this.bakeSnapshot();
  }

  /** The sidebar shows the board as the last move left it. */
  private bakeSnapshot(): void {
    const scale = SNAPSHOT_PIXELS / BOARD_PIXELS;
    const transform = new Matrix().scale(scale, scale);
    this.app.renderer.render({ container: this.board, target: this.snapshot, transform });
  }

  private togglePause(): void {
    this.paused = !this.paused;
    this.board.interactiveChildren = !this.paused;
    this.colors.saturate(this.paused ? -1 : 0.2);
    this.pauseButton.textContent = this.paused ? "Resume" : "Pause";
    this.pauseButton.classList.toggle("paused", this.paused);
  }
}
