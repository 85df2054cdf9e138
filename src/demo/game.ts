import type { Container } from "pixi.js";
import { notifyPlayMode } from "sameframe";
import { CENTER } from "./arena.ts";
import { createSprite } from "./art.ts";
import { Controls } from "./controls.ts";
import { Level } from "./level/level.ts";
import { MatchManager, MatchState } from "./match-manager.ts";
import { Hud } from "./screens/hud.ts";
import { ResultScreen } from "./screens/result-screen.ts";
import { TitleScreen } from "./screens/title-screen.ts";

const RESULT_SECONDS = 2;
/** Summed frame times fall a hair short of a whole number, which would cost an extra frame. */
const ROUNDING_SECONDS = 1e-4;

/** Moves between the title, the match and its result. */
export class Game {
  /** Set once the game has booted. */
  static Instance: Game;

  private readonly match = MatchManager.Instance;
  private readonly level = new Level();
  private readonly result = new ResultScreen();
  private readonly flash = createSprite("flash", { label: "HitFlash", scale: 2 });
  private readonly title = new TitleScreen({
    play: () => this.startFromTitle(false),
    watch: () => this.startFromTitle(true),
  });
  private readonly controls: Controls;
  private readonly hud: Hud;
  private resultSeconds = 0;
  /** "Watch" turns the autopilot on for one match, so that "Play" still means play. */
  private autopilotIsBorrowed = false;

  constructor(stage: Container, viewport: HTMLElement) {
    Game.Instance = this;
    this.controls = new Controls(viewport, () => this.startFromTitle(false));
    this.hud = new Hud(viewport);
    const background = createSprite("arena", { label: "Background", position: CENTER });
    stage.addChild(background, this.flash, this.level, this.title, this.result);
    this.present();
  }

  startMatch(): void {
    this.enter(MatchState.Playing);
  }

  showTitle(): void {
    if (this.autopilotIsBorrowed) this.setAutopilot(false);
    this.enter(MatchState.Title);
    notifyPlayMode("stopped");
  }

  setAutopilot(enabled: boolean): void {
    this.match.Autopilot = enabled;
    this.autopilotIsBorrowed = false;
    this.present();
  }

  spawnBoss(): boolean {
    const spawned = this.level.spawnBoss();
    this.present();
    return spawned;
  }

  update(seconds: number): void {
    this.match.HitFlash = false;
    const intent = this.controls.read(this.level.player);
    if (this.match.State === MatchState.Title) {
      this.title.update(seconds);
    } else if (this.match.State === MatchState.Playing) {
      this.level.update(seconds, intent);
      if (this.level.outcome !== "None") this.endMatch();
    } else {
      this.level.windDown(seconds);
      this.result.update(seconds);
      this.resultSeconds += seconds;
      if (this.resultSeconds >= RESULT_SECONDS - ROUNDING_SECONDS) this.showTitle();
    }
    this.present();
  }

  showHud(): void {
    this.hud.show(this.match, this.level.player.Health, this.level.boss?.Health);
  }

  private startFromTitle(watching: boolean): void {
    if (this.match.State !== MatchState.Title) return;
    this.autopilotIsBorrowed = watching && !this.match.Autopilot;
    this.match.Autopilot ||= watching;
    this.startMatch();
    notifyPlayMode("playing");
  }

  private enter(state: MatchState): void {
    this.match.reset(state);
    this.level.reset();
    this.present();
  }

  private endMatch(): void {
    this.match.end(this.level.outcome);
    this.resultSeconds = 0;
    this.result.announce(this.match);
  }

  /** Everything shown derives from the match here, so pixels cannot lag behind values. */
  private present(): void {
    const { State, HitFlash } = this.match;
    this.title.visible = State === MatchState.Title;
    this.level.visible = State !== MatchState.Title;
    this.result.visible = State === MatchState.Ended;
    this.flash.visible = HitFlash;
    if (HitFlash) this.flash.position.copyFrom(this.level.boss ?? CENTER);
    this.showHud();
  }
}
