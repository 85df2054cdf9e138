import { Container, type PointData, type Sprite } from "pixi.js";
import { FULL_TURN, pointAt, randomBetween } from "../arena.ts";
import { createSprite } from "../art.ts";

interface Particle {
  sprite: Sprite;
  ageSeconds: number;
  lifeSeconds: number;
  /** `spread` runs from 0 to 1, fast at first. */
  place(spread: number): void;
}

export class Sparks extends Container {
  private particles: Particle[] = [];

  constructor() {
    super({ label: "Sparks", blendMode: "add" });
  }

  scatter({ x, y }: PointData, tint: number, count: number, reach: number): void {
    for (let index = 0; index < count; index++) {
      const rotation = randomBetween(0, FULL_TURN);
      const flight = reach * randomBetween(0.35, 1);
      const size = randomBetween(0.3, 0.6);
      const sprite = createSprite("spark", { tint, rotation });
      this.launch(sprite, randomBetween(0.25, 0.45) + reach / 400, (spread) => {
        sprite.position.copyFrom(pointAt({ x, y }, rotation, flight * spread));
        sprite.scale.set(size * (3 - 2 * spread), size);
      });
    }
  }

  explode({ x, y }: PointData, tint: number, reach: number): void {
    const wave = createSprite("ring", { x, y, tint });
    const fullScale = (reach * 1.5) / wave.texture.width;
    this.launch(wave, 0.3 + reach / 500, (spread) => wave.scale.set(fullScale * spread));
    this.scatter({ x, y }, tint, Math.round(reach / 6), reach);
  }

  update(seconds: number): void {
    for (const particle of this.particles) {
      particle.ageSeconds += seconds;
      const remaining = 1 - particle.ageSeconds / particle.lifeSeconds;
      if (remaining <= 0) {
        particle.sprite.destroy();
      } else {
        particle.place(1 - remaining ** 3);
        particle.sprite.alpha = Math.min(1, remaining * 1.5);
      }
    }
    this.particles = this.particles.filter(({ sprite }) => !sprite.destroyed);
  }

  clear(): void {
    for (const { sprite } of this.particles.splice(0)) sprite.destroy();
  }

  private launch(sprite: Sprite, lifeSeconds: number, place: Particle["place"]): void {
    place(0);
    this.particles.push({ sprite: this.addChild(sprite), ageSeconds: 0, lifeSeconds, place });
  }
}
