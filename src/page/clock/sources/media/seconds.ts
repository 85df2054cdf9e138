/** Sixty steps add up to a hair more or less than a second, which must not move an end by a frame. */
export const TOLERANCE_S = 1e-6;

export function toMicroseconds(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e6;
}
