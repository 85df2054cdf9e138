import type { PointData } from "pixi.js";

export const ARENA = { width: 960, height: 540 } as const;
export const CENTER: Readonly<PointData> = { x: ARENA.width / 2, y: ARENA.height / 2 };
export const FULL_TURN = Math.PI * 2;

export function distance(from: PointData, to: PointData): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

export function bearing(from: PointData, to: PointData): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function pointAt(from: PointData, heading: number, length: number): PointData {
  return { x: from.x + Math.cos(heading) * length, y: from.y + Math.sin(heading) * length };
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

export function randomBetween(min: number, max: number): number {
  return min + Math.random() * (max - min);
}

/** The share of a gap that easing at `rate` per second closes, the same at any frame rate. */
export function easing(rate: number, seconds: number): number {
  return 1 - Math.exp(-rate * seconds);
}

/** Turns the short way round, by `share` of the gap. */
export function turnToward(heading: number, goal: number, share: number): number {
  return heading + Math.atan2(Math.sin(goal - heading), Math.cos(goal - heading)) * share;
}

export function isInArena(point: PointData, margin = 0): boolean {
  return (
    Math.abs(point.x - CENTER.x) <= CENTER.x + margin &&
    Math.abs(point.y - CENTER.y) <= CENTER.y + margin
  );
}
