/** Decides when frames run. The clock has at most one driver started, and swaps them between frames. */
export interface Driver {
  /** Whether game time flows with real time while it drives, rather than moving in fixed steps. */
  readonly flows: boolean;
  /** True while it is started but can give no frames, as in a hidden tab. */
  readonly starved?: boolean;
  /** While it is part of the way through a frame, in which no command may start. */
  readonly busy?: Promise<void> | undefined;
  start(): void;
  /** No frame begins after this, but a step that has begun runs to its end. */
  stop(): void;
  /** Called several times a second of real time, even in a hidden tab. */
  pulse?(): void;
}
