import type { Container } from "pixi.js";
import { distance } from "../arena.ts";
import { COLOR } from "../art.ts";
import { MatchManager } from "../match-manager.ts";
import type { BossController } from "./boss-controller.ts";
import type { Enemy } from "./enemy.ts";
import type { Player } from "./player.ts";
import type { Body, Shots } from "./shots.ts";
import type { Sparks } from "./sparks.ts";

interface Battlefield {
  player: Player;
  enemies: Container<Enemy>;
  boss: BossController | undefined;
  bolts: Shots;
  orbs: Shots;
  sparks: Sparks;
}

const HEAVY_HIT_POINTS = 500;
const BOSS_POINTS = 5000;
/** Scripts count on the autopilot for a quick win, so it hits harder and cannot be shot down. */
const AUTOPILOT = { bossDamage: 7, healthFloor: 10 };
const HUMAN = { bossDamage: 1, healthFloor: 0 };

const match = MatchManager.Instance;

export function resolveCombat(level: Battlefield): void {
  for (const enemy of [...level.enemies.children]) fightEnemy(level, enemy);
  if (level.orbs.strike(level.player).length > 0) hurtPlayer(level);
  if (level.boss) fightBoss(level, level.boss);
}

export function blowUp({ sparks }: Battlefield, enemy: Enemy): void {
  sparks.explode(enemy, enemy.kind.color, 70);
  enemy.destroy({ children: true });
}

function fightEnemy(level: Battlefield, enemy: Enemy): void {
  for (const impact of level.bolts.strike(enemy)) {
    enemy.Health.lose(1);
    level.sparks.scatter(impact, COLOR.cyan, 2, 30);
  }
  if (enemy.Health.IsDead) {
    match.Score += enemy.kind.points;
    blowUp(level, enemy);
  } else if (touches(enemy, level.player)) {
    hurtPlayer(level);
    blowUp(level, enemy);
  }
}

function fightBoss(level: Battlefield, boss: BossController): void {
  if (touches(boss, level.player)) hurtPlayer(level);
  for (const impact of level.bolts.strike(boss)) {
    level.sparks.scatter(impact, COLOR.gold, 2, 50);
    if (boss.takeHit(pilot().bossDamage)) {
      match.HitFlash = true;
      match.Score += HEAVY_HIT_POINTS;
      level.sparks.explode(boss, COLOR.gold, 190);
    }
  }
  if (boss.Health.IsDead) {
    match.Score += BOSS_POINTS;
    level.sparks.explode(boss, COLOR.violet, 330);
    level.sparks.explode(boss, COLOR.gold, 200);
    boss.destroy({ children: true });
  }
}

function hurtPlayer({ player, sparks }: Battlefield): void {
  if (!player.takeHit(pilot().healthFloor)) return;
  sparks.explode(player, COLOR.cyan, player.Health.IsDead ? 220 : 60);
}

function pilot(): typeof HUMAN {
  return match.Autopilot ? AUTOPILOT : HUMAN;
}

function touches(one: Body, other: Body): boolean {
  return distance(one, other) < one.radius + other.radius;
}
