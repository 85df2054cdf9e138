import { describeGameError, describeUse } from "../../common/sentences.ts";
import type { Report } from "./check.ts";
import type { Difference } from "./difference.ts";

const REAL_TIME_FPS = 60;
const HEADING_WIDTH = 15;

/** The report for a person: a heading and its lines for each finding, then the verdict. */
export function reportText(report: Report): string {
  const { runs, frames, runsAgree, framesPerSecond, difference } = report;
  const differs = difference && differenceLines(difference);
  const findings: Record<string, string[] | undefined> = {
    Engine: [report.engine ?? "none found, so use coordinates in place of locators"],
    Runs: runsAgree ? [`${runs} runs of ${frames} frames agree`] : differs,
    "Fast-forward": runsAgree ? (differs ?? ["changes no pixel"]) : ["not compared"],
    Speed: [
      `${framesPerSecond} frames/s, ${(framesPerSecond / REAL_TIME_FPS).toFixed(1)}x real time`,
    ],
    "Forced draws": report.forcedDraws.map(({ cause, count }) => `${cause}: ${count}`),
    Uncontrolled: report.uncontrolled.map(describeUse),
    Errors: report.gameErrors.map(describeGameError),
  };
  const rows = Object.entries(findings).flatMap(([heading, lines]) =>
    (lines?.length ? lines : ["none"]).map(
      (line, index) => `${(index === 0 ? heading : "").padEnd(HEADING_WIDTH)}${line}`,
    ),
  );
  return [...rows, "", verdictOf(report)].join("\n");
}

function differenceLines({ frame, isFirst, pixels, images }: Difference): string[] {
  const how = pixels === null ? "in size" : `in ${pixels} pixels`;
  return [`images ${isFirst ? "first differ on" : "differ by"} frame ${frame}, ${how}:`, ...images];
}

function verdictOf({ ready, runsAgree, pictureChanges, uncontrolled }: Report): string {
  if (!runsAgree) {
    const suspect = uncontrolled.length > 0 ? "what is uncontrolled" : "data from a server";
    return `Not ready: the same seed and input gave other pictures. Look at the images, and suspect ${suspect} first.`;
  }
  if (!ready) return "Not ready under fast-forward. Set fastForward: false, and please report it.";
  return pictureChanges
    ? "Ready: the same seed and input give the same pictures."
    : "Ready as far as it got, but the picture never changed. Open a URL that leads into play, or raise --frames.";
}
