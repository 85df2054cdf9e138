/** Sixty steps add up to a hair more or less than a second, which must not move an end by a frame. */
export const TOLERANCE_S = 1e-6;
