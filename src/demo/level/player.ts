import { Container, Point, type PointData } from "pixi.js";
import { ARENA, bearing, CENTER, clamp, easing, pointAt, turnToward } from "../arena.ts";
import { COLOR, createSprite } from "../art.ts";
import { Health } from "./health.ts";
import type { Intent } from "./intent.ts";
import type { Shots } from "./shots.ts";

const TOP_SPEED = 340;
const WALL_MARGIN = 36;
const RELOAD_SECONDS = 0.11;
const SHIELD_SECONDS = 0.7;
const DAMAGE_PER_HIT = 15;
const WING_OFFSET = 11;

export class Player extends Container {
  readonly Health = new Health(100);
  readonly radius = 15;

  private readonly velocity = new Point();
  private readonly flame = createSprite("spark", { x: -28, tint: COLOR.cyan, blendMode: "add" });
  private readonly shield = createSprite("ring", { scale: 0.66, tint: COLOR.cyan });
  private reloadSeconds = 0;
  private shieldSeconds = 0;

  constructor() {
    super({ label: "Player" });
    this.addChild(this.flame, createSprite("player"), this.shield);
    this.reset();
  }

  reset(): void {
    this.Health.refill();
    this.position.set(CENTER.x, CENTER.y + 130);
    this.velocity.set(0);
    this.rotation = -Math.PI / 2;
    this.visible = true;
    this.reloadSeconds = 0;
    this.shieldSeconds = 0;
    this.shield.alpha = 0;
    this.flame.scale.set(1, 0.8);
  }

  fly(seconds: number, { thrust }: Intent, target: PointData | undefined): void {
    const push = Math.hypot(thrust.x, thrust.y);
    const speed = TOP_SPEED / Math.max(1, push);
    const grip = easing(10, seconds);
    this.velocity.x += (thrust.x * speed - this.velocity.x) * grip;
    this.velocity.y += (thrust.y * speed - this.velocity.y) * grip;
    this.x = clamp(this.x + this.velocity.x * seconds, WALL_MARGIN, ARENA.width - WALL_MARGIN);
    this.y = clamp(this.y + this.velocity.y * seconds, WALL_MARGIN, ARENA.height - WALL_MARGIN);

    const course = push > 0.1 ? Math.atan2(thrust.y, thrust.x) : this.rotation;
    const facing = target ? bearing(this, target) : course;
    this.rotation = turnToward(this.rotation, facing, easing(18, seconds));

    this.reloadSeconds -= seconds;
    this.shieldSeconds = Math.max(0, this.shieldSeconds - seconds);
    this.shield.alpha = this.shieldSeconds / SHIELD_SECONDS;
    this.flame.scale.x = 1 + Math.hypot(this.velocity.x, this.velocity.y) / TOP_SPEED;
  }

  fire(bolts: Shots): void {
    if (this.reloadSeconds > 0) return;
    this.reloadSeconds = RELOAD_SECONDS;
    const nose = pointAt(this, this.rotation, 22);
    for (const offset of [-WING_OFFSET, WING_OFFSET]) {
      bolts.launch(pointAt(nose, this.rotation + Math.PI / 2, offset), this.rotation);
    }
  }

  /** False if the shield from the last hit absorbed this one. */
  takeHit(healthFloor: number): boolean {
    if (this.shieldSeconds > 0) return false;
    this.shieldSeconds = SHIELD_SECONDS;
    this.Health.lose(DAMAGE_PER_HIT, healthFloor);
    return true;
  }
}
