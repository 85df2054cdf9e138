import type { Expect } from "@playwright/test";
import { type BlankMatchers, blankMatchers } from "./blank-matcher.ts";
import { type FrameMatchers, frameMatchers } from "./frame-matcher.ts";
import { type LeakMatchers, leakMatchers } from "./leak-matcher.ts";
import { withRunner } from "./runner.ts";
import { type StateMatchers, stateMatchers } from "./state-matchers.ts";

/** Playwright's `expect`, with matchers for games, their locators and their frames. */
export const expect: Expect<FrameMatchers & StateMatchers & LeakMatchers & BlankMatchers> =
  withRunner((runner) =>
    runner.expect.extend({
      ...frameMatchers(runner),
      ...stateMatchers(runner),
      ...leakMatchers(runner),
      ...blankMatchers,
    }),
  );
