import { Container, type PointData } from "pixi.js";
import { bearing, CENTER, FULL_TURN, pointAt } from "../arena.ts";
import { createSprite } from "../art.ts";
import { Health } from "./health.ts";
import type { Shots } from "./shots.ts";

const ARRIVAL_SECONDS = 1;
const HOVER_Y = 175;
const ENTRY_Y = -100;
const VOLLEY_SECONDS = 0.6;
const ORBS_PER_VOLLEY = 12;
const PLATES = 3;
const HEALTH_PER_PLATE = 40;
/** Over a second even after rounding to frames of 100 ms, so that flashes never strobe. */
const PLATE_GAP_SECONDS = 1.15;

export class BossController extends Container {
  /** False while it flies in, when it neither shoots nor takes damage. */
  IsActivated = false;
  /** One share per armor plate and one for the core. */
  readonly Health = new Health(HEALTH_PER_PLATE * (PLATES + 1));
  readonly radius = 64;

  private readonly blades = createSprite("boss-blades");
  private readonly eye = createSprite("boss-eye", { alpha: 0.25 });
  private ageSeconds = 0;
  private volleySeconds = 0;
  private plates = PLATES;
  private braceSeconds = 0;

  constructor() {
    super({ label: "Boss", x: CENTER.x, y: ENTRY_Y });
    this.addChild(this.blades, createSprite("boss-hull"), this.eye);
  }

  update(seconds: number, prey: PointData, orbs: Shots): void {
    this.ageSeconds += seconds;
    this.braceSeconds -= seconds;
    this.blades.rotation += seconds * (1 + (PLATES - this.plates) * 0.8);
    const arrival = Math.min(1, this.ageSeconds / ARRIVAL_SECONDS);
    this.y = HOVER_Y + (ENTRY_Y - HOVER_Y) * (1 - arrival) ** 3;
    if (arrival < 1) return;

    this.IsActivated = true;
    this.x = CENTER.x + Math.sin((this.ageSeconds - ARRIVAL_SECONDS) * 0.9) * 130;
    this.eye.alpha = 1;
    this.eye.position.copyFrom(pointAt({ x: 0, y: 0 }, bearing(this, prey), 6));
    this.volleySeconds -= seconds;
    if (this.volleySeconds <= 0) this.fireVolley(bearing(this, prey), orbs);
  }

  /** True for a heavy hit: one that breaks an armor plate. */
  takeHit(damage: number): boolean {
    if (!this.IsActivated) return false;
    const plateBreaksAt = this.plates * HEALTH_PER_PLATE;
    const isBraced = this.plates > 0 && this.braceSeconds > 0;
    this.Health.lose(damage, isBraced ? plateBreaksAt + 1 : plateBreaksAt);
    if (this.plates === 0 || this.Health.CurrentHealth > plateBreaksAt) return false;
    this.plates -= 1;
    this.braceSeconds = PLATE_GAP_SECONDS;
    return true;
  }

  private fireVolley(aim: number, orbs: Shots): void {
    this.volleySeconds = VOLLEY_SECONDS;
    for (let index = 0; index < ORBS_PER_VOLLEY; index++) {
      const heading = aim + (index / ORBS_PER_VOLLEY) * FULL_TURN;
      orbs.launch(pointAt(this, heading, this.radius), heading);
    }
  }
}
