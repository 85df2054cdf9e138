/** What the terminal and the page say of an exploration in the same words. */
import { describePosition, describeUncontrolled } from "../../common/sentences.ts";
import type { ExploreResult, Finding, FindingKind } from "../../replay/explore/result.ts";

export const KIND_NAMES: Record<FindingKind, string> = {
  error: "Uncaught error",
  rejection: "Unhandled rejection",
  hang: "Hang",
  crash: "Crash",
  dead_loop: "Dead loop",
  asset: "Failed asset",
  nan: "Object at NaN",
  never: "Broken condition",
};

const ENDINGS: Record<ExploreResult["stopped"], string> = {
  seconds: "Its time was up.",
  frames: "Its frames were used up.",
  maxFindings: "It stopped at the most findings allowed, so there may be more.",
  startFailed: "The game fails as it starts, so it could not be played.",
  aborted: "It was interrupted.",
};

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  if (seconds < 99.5) return `${Math.round(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function headline({ findings }: ExploreResult): string {
  return findings.length > 0 ? counted(findings.length, "finding") : "No findings";
}

export function ending({ stopped }: ExploreResult): string {
  return ENDINGS[stopped];
}

export function whenItFailed({ frame, load, inputs }: Finding): string {
  const after = inputs > 0 ? `after ${counted(inputs, "input")}` : "with no input";
  return `On ${describePosition({ frame, load })}, ${after}.`;
}

/** Without the calls in sameframe's own script, which is injected and so has no address. */
export function gameStack(stack: string): string {
  return stack.replace(/\n +at (?!.*eval at ).*<anonymous>:\d+:\d+\)?$/gm, "");
}

/** Why a finding's recording is less than it should be. */
export function doubt({ reproduced, shrunk }: Finding): string | undefined {
  if (!reproduced) return "Not reproduced: no replay has confirmed it.";
  return shrunk ? undefined : "The run ended before this was made as short as it can be.";
}

/** What a reader should know before trusting the result. */
export function notes({ warnings, uncontrolled, blocked }: ExploreResult): string[] {
  return [
    ...warnings,
    ...(uncontrolled.length > 0 ? [describeUncontrolled(uncontrolled)] : []),
    ...blocked.map(({ kind, url }) => `Blocked a ${kind}: ${url}`),
  ];
}
