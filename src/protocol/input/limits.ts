export const INPUT_LIMITS = {
  /** The highest frame in a timeline, and the longest hold: over four hours at 60 frames a second. */
  frames: 1_000_000,
  /** Of JSON. It leaves room for the record to be sent back in one request. */
  recordBytes: 900_000,
  fingers: 10,
  /** How long an action waits for its target. */
  timeoutS: { default: 10, max: 600 },
} as const;
