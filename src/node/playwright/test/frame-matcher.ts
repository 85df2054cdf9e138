import type { ExpectMatcherState, MatcherReturnType } from "@playwright/test";
import { Client } from "../../../client/client.ts";
import { Locator } from "../../../client/locator.ts";
import type { Capture } from "../../../protocol/commands/capture.ts";
import type { Commands } from "../../../protocol/commands/index.ts";
import type { Target } from "../../../protocol/commands/target.ts";
import type { WaitResult } from "../../../protocol/commands/wait.ts";
import { quote } from "../../../util/text.ts";
import { imageOf } from "../saved-images.ts";
import { matchBaseline, type Tolerance } from "./baseline.ts";
import type { SnapshotName } from "./baseline-name.ts";
import { ClockNotes } from "./clock-notes.ts";
import type { Runner } from "./runner.ts";

type CaptureOptions = Pick<
  Commands["capture_game_view"]["parameters"],
  "source" | "via" | "width" | "height" | "max_resolution"
>;

export interface FrameOptions extends CaptureOptions, Tolerance {
  /** Objects to paint over before comparing. */
  mask?: readonly (Locator | Target)[];
}

export type FrameSubject = Client | Locator | WaitResult | Capture;

export interface FrameMatchers {
  /** Compares one frame with a baseline: exactly, unless the call or the config gives a tolerance. */
  toMatchFrame(
    this: ExpectMatcherState,
    subject: FrameSubject,
    name?: SnapshotName | FrameOptions,
    options?: FrameOptions,
  ): Promise<MatcherReturnType>;
}

export function frameMatchers(runner: Runner): FrameMatchers {
  return {
    async toMatchFrame(subject, nameOrOptions, options) {
      const named = typeof nameOrOptions === "string" || Array.isArray(nameOrOptions);
      const all =
        (named ? options : ((nameOrOptions as FrameOptions | undefined) ?? options)) ?? {};
      const { threshold, maxDiffPixels, maxDiffPixelRatio, ...asked } = all;
      const capture = await captureOf(subject, asked);
      const name = named ? (nameOrOptions as SnapshotName) : undefined;
      const outcome = await matchBaseline(runner, this, await imageOf(capture), name, all);
      const notes = ClockNotes.of(runner.test.info());
      const client = subject instanceof Locator ? subject.client : subject;
      // A game that did not come from the fixture has reported nothing so far.
      if (outcome.pass === this.isNot && client instanceof Client) notes.add(await client.status());
      const heading = `Frame ${capture.frame} against its baseline:`;
      const message = (): string => [heading, outcome.message(), ...notes.sentences].join("\n\n");
      return { ...outcome, name: "toMatchFrame", message };
    },
  };
}

async function captureOf(
  subject: FrameSubject,
  { mask, ...asked }: FrameOptions,
): Promise<Capture> {
  const parameters = {
    ...asked,
    mask: mask?.map((item) => (item instanceof Locator ? item.target : item)),
  };
  if (subject instanceof Client) return subject.call("capture_game_view", parameters);
  if (subject instanceof Locator) return subject.capture(parameters);
  const fields = Object(subject);
  if (!("state" in fields || "encoding" in fields)) {
    const got = fields instanceof Promise ? "a promise; await it" : quote(subject);
    throw new Error(
      `toMatchFrame takes a game, a locator, a wait's result or a capture, and got ${got}.`,
    );
  }
  const [option] = Object.keys({ ...asked, ...(mask && { mask }) });
  if (option) {
    throw new Error(
      `This frame is already taken, so ${option} cannot apply. Give it in on_met.capture.`,
    );
  }
  const capture = "state" in subject ? subject.capture : subject;
  if (capture) return capture;
  const { onMetError, state } = subject as WaitResult;
  const cause =
    state === "met" ? "Pass { on_met: { capture: {} } } to the wait." : `It is ${state}.`;
  throw new Error(`The wait has no capture to compare. ${onMetError ?? cause}`);
}
