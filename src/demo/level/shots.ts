import { Container, type PointData } from "pixi.js";
import { distance, isInArena, pointAt } from "../arena.ts";
import { type ArtName, createSprite } from "../art.ts";

export interface Body extends PointData {
  readonly radius: number;
}

const SHOT_RADIUS = 5;

/** One side's shots in flight. */
export class Shots extends Container {
  private readonly art: ArtName;
  private readonly speed: number;

  constructor(label: string, art: ArtName, speed: number) {
    super({ label });
    this.art = art;
    this.speed = speed;
  }

  launch(position: PointData, rotation: number): void {
    this.addChild(createSprite(this.art, { position, rotation }));
  }

  update(seconds: number): void {
    for (const shot of [...this.children]) {
      shot.position.copyFrom(pointAt(shot, shot.rotation, this.speed * seconds));
      if (!isInArena(shot, 30)) shot.destroy();
    }
  }

  /** Uses up the shots that touch `body`, and returns where they struck. */
  strike(body: Body): PointData[] {
    const hits = this.children.filter((shot) => distance(shot, body) < body.radius + SHOT_RADIUS);
    const impacts = hits.map(({ x, y }) => ({ x, y }));
    for (const shot of hits) shot.destroy();
    return impacts;
  }
}
