import type { PointData } from "pixi.js";

/** What a pilot, human or not, wants of the ship. The guns aim themselves. */
export interface Intent {
  /** A length of 1 or more is full speed. */
  thrust: PointData;
  firing: boolean;
}

const BRAKING_DISTANCE = 80;

export function thrustToward(ship: PointData, goal: PointData): PointData {
  return { x: (goal.x - ship.x) / BRAKING_DISTANCE, y: (goal.y - ship.y) / BRAKING_DISTANCE };
}
