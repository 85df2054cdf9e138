import type { PointData } from "pixi.js";
import { bearing, CENTER, distance, pointAt } from "../arena.ts";
import { type Intent, thrustToward } from "./intent.ts";

const DODGE_RADIUS = 90;
const DODGE_STRENGTH = 2.2;

/** Flies a figure of eight below the boss and leans away from whatever comes close. */
export function flyAutopilot(ship: PointData, threats: PointData[], matchSeconds: number): Intent {
  let thrust = thrustToward(ship, {
    x: CENTER.x + Math.sin(matchSeconds * 1.1) * 240,
    y: CENTER.y + 150 + Math.sin(matchSeconds * 2.2) * 40,
  });
  for (const threat of threats) {
    const urgency = 1 - distance(ship, threat) / DODGE_RADIUS;
    if (urgency > 0) thrust = pointAt(thrust, bearing(threat, ship), urgency * DODGE_STRENGTH);
  }
  return { thrust, firing: true };
}
