import { Container, type PointData } from "pixi.js";
import { distance, isInArena } from "../arena.ts";
import { MatchManager, type MatchOutcome } from "../match-manager.ts";
import { flyAutopilot } from "./autopilot.ts";
import { BossController } from "./boss-controller.ts";
import { blowUp, resolveCombat } from "./combat.ts";
import { Enemy } from "./enemy.ts";
import type { Intent } from "./intent.ts";
import { Player } from "./player.ts";
import { Shots } from "./shots.ts";
import { Sparks } from "./sparks.ts";

/** Slow frames are cut into steps this short, or shots would jump over their targets. */
const MAX_STEP_SECONDS = 1 / 55;
const BOSS_DUE_SECONDS = 3;
const ENEMY_GAP_SECONDS = { beforeBoss: 0.24, withBoss: 0.7 };
/** Lets the last explosion bloom before the result covers it. */
const FINALE_SECONDS = 0.35;
const SELF_DEFENSE_RADIUS = 130;

export class Level extends Container {
  readonly player = new Player();
  readonly enemies = new Container<Enemy>({ label: "Enemies" });
  readonly bolts = new Shots("Bolts", "bolt", 860);
  readonly orbs = new Shots("Orbs", "orb", 190);
  readonly sparks = new Sparks();
  outcome: MatchOutcome = "None";

  private spawnedBoss: BossController | undefined;
  private matchSeconds = 0;
  private nextEnemySeconds = 0;
  private finaleSeconds = 0;

  constructor() {
    super({ label: "Level", eventMode: "none" });
    this.addChild(this.bolts, this.enemies, this.orbs, this.player, this.sparks);
  }

  get boss(): BossController | undefined {
    return this.spawnedBoss?.destroyed ? undefined : this.spawnedBoss;
  }

  reset(): void {
    this.boss?.destroy({ children: true });
    for (const group of [this.enemies, this.bolts, this.orbs]) {
      for (const child of [...group.children]) child.destroy({ children: true });
    }
    this.sparks.clear();
    this.player.reset();
    this.outcome = "None";
    this.spawnedBoss = undefined;
    this.matchSeconds = 0;
    this.nextEnemySeconds = 0;
    this.finaleSeconds = 0;
  }

  /** False if this match has already had its boss. */
  spawnBoss(): boolean {
    if (this.spawnedBoss) return false;
    this.spawnedBoss = this.addChildAt(new BossController(), this.getChildIndex(this.orbs));
    return true;
  }

  update(seconds: number, intent: Intent): void {
    const steps = Math.ceil(seconds / MAX_STEP_SECONDS);
    for (let step = 0; step < steps; step++) {
      const isDecided = this.player.Health.IsDead || this.spawnedBoss?.Health.IsDead;
      if (isDecided) this.playFinale(seconds / steps);
      else this.fight(seconds / steps, intent);
    }
  }

  /** Moves what is already in flight, with no more harm done. */
  windDown(seconds: number): void {
    this.bolts.update(seconds);
    this.orbs.update(seconds);
    this.sparks.update(seconds);
  }

  private fight(seconds: number, humanIntent: Intent): void {
    const { player } = this;
    this.matchSeconds += seconds;
    this.spawnWhatIsDue();
    const threats = [...this.enemies.children, ...this.orbs.children];
    const intent = MatchManager.Instance.Autopilot
      ? flyAutopilot(player, threats, this.matchSeconds)
      : humanIntent;
    player.fly(seconds, intent, this.pickTarget());
    if (intent.firing) player.fire(this.bolts);
    for (const enemy of this.enemies.children) enemy.chase(seconds, player);
    this.boss?.update(seconds, player, this.orbs);
    this.windDown(seconds);
    resolveCombat(this);
  }

  private playFinale(seconds: number): void {
    const hasWon = !this.player.Health.IsDead;
    this.player.visible = hasWon;
    if (hasWon) {
      for (const enemy of [...this.enemies.children]) blowUp(this, enemy);
      for (const orb of [...this.orbs.children]) orb.destroy();
    }
    this.windDown(seconds);
    this.finaleSeconds += seconds;
    if (this.finaleSeconds >= FINALE_SECONDS) this.outcome = hasWon ? "Victory" : "Defeat";
  }

  private spawnWhatIsDue(): void {
    if (this.matchSeconds >= BOSS_DUE_SECONDS) this.spawnBoss();
    if (this.matchSeconds < this.nextEnemySeconds) return;
    this.enemies.addChild(new Enemy());
    this.nextEnemySeconds += ENEMY_GAP_SECONDS[this.boss ? "withBoss" : "beforeBoss"];
  }

  private pickTarget(): PointData | undefined {
    const { player, boss } = this;
    const [nearest] = this.enemies.children
      .filter((enemy) => isInArena(enemy))
      .sort((one, other) => distance(player, one) - distance(player, other));
    if (nearest && distance(player, nearest) < SELF_DEFENSE_RADIUS) return nearest;
    return boss?.IsActivated ? boss : nearest;
  }
}
