import { Container, type PointData } from "pixi.js";
import { bearing, CENTER, easing, pointAt, randomBetween, turnToward } from "../arena.ts";
import { COLOR, createSprite } from "../art.ts";
import { Health } from "./health.ts";

const KINDS = {
  Drone: { art: "drone", color: COLOR.pink, health: 3, speed: 115, agility: 2.5, points: 100 },
  Dart: { art: "dart", color: COLOR.orange, health: 1, speed: 200, agility: 1.6, points: 150 },
} as const;

export class Enemy extends Container {
  readonly Health: Health;
  readonly radius = 22;
  readonly kind: (typeof KINDS)[keyof typeof KINDS];

  /** Enters from just outside the arena, on any side but the bottom. */
  constructor() {
    const label = Math.random() < 0.6 ? "Drone" : "Dart";
    super({ label });
    this.kind = KINDS[label];
    this.Health = new Health(this.kind.health);
    this.addChild(createSprite(this.kind.art));

    const side = randomBetween(-Math.PI - 0.3, 0.3);
    const reach = Math.min(
      (CENTER.x + this.radius) / Math.abs(Math.cos(side)),
      (CENTER.y + this.radius) / Math.abs(Math.sin(side)),
    );
    this.position.copyFrom(pointAt(CENTER, side, reach));
    this.rotation = bearing(this, CENTER) + randomBetween(-0.7, 0.7);
  }

  chase(seconds: number, prey: PointData): void {
    const { agility, speed } = this.kind;
    this.rotation = turnToward(this.rotation, bearing(this, prey), easing(agility, seconds));
    this.position.copyFrom(pointAt(this, this.rotation, speed * seconds));
  }
}
