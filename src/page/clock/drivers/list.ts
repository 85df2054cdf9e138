import type { ClockName } from "../../../protocol/status.ts";
import type { FixedStep } from "../fixed-step.ts";
import type { Frames } from "../frames.ts";
import type { GameTime } from "../game-time.ts";
import type { Driver } from "./driver.ts";
import { PacedDriver } from "./paced.ts";
import { RealtimeDriver } from "./realtime.ts";
import type { SteppedDriver } from "./stepped.ts";

interface ClockKind {
  /** Whether the same seed and commands are to give the same run. */
  repeatable: boolean;
  /** What runs frames when no command asks for any. Without it, none run. */
  ownDriver?(parts: {
    frames: Frames;
    time: GameTime;
    step: FixedStep;
    stepped: SteppedDriver;
  }): Driver;
}

/** All that the `clock` option decides. */
export const CLOCKS: Record<ClockName, ClockKind> = {
  realtime: {
    repeatable: false,
    ownDriver: ({ frames, time }) => new RealtimeDriver(frames, time),
  },
  paced: { repeatable: true, ownDriver: ({ step, stepped }) => new PacedDriver(step, stepped) },
  stepped: { repeatable: true },
};
