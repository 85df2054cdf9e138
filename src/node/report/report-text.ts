import { callsIn } from "../../util/stack.ts";
import { clip, tidyText } from "../../util/text.ts";
import type { Report, SavedFinding } from "./report.ts";
import * as wording from "./wording.ts";

const LINE_LENGTH = 300;
const STACK_LINES = 3;
const LISTED = 8;

/** An exploration for a terminal. The game's text is kept on its line, so none passes for ours. */
export function reportText(report: Report): string {
  const { findings, screens, totals } = report;
  const played = `${wording.duration(totals.playedSeconds)} of play in ${wording.duration(totals.elapsedMs / 1000)}`;
  const reached = `${wording.counted(totals.inputs, "input")}, ${wording.counted(screens.length, "screen")}`;
  return [
    ...findings.flatMap(findingLines),
    ...someOf(wording.notes(report)).map((note) => `Note: ${note}`),
    `${wording.headline(report)} after ${played} (${reached}). ${wording.ending(report)}`,
    `Report: ${report.reportFile}`,
  ].join("\n");
}

function findingLines(finding: SavedFinding, index: number): string[] {
  const { kind, message, stack = "", steps } = finding;
  const calls = callsIn(wording.gameStack(stack));
  const details = [
    ...calls.slice(0, STACK_LINES).map((call) => `  ${oneLine(call)}`),
    `${wording.whenItFailed(finding)} ${wording.doubt(finding) ?? ""}`.trim(),
    ...someOf(steps).map((step) => `  ${step}`),
    `Replay: ${finding.replayCommand}`,
    `Test:   ${finding.testFile}`,
  ];
  const title = `${index + 1}. ${wording.KIND_NAMES[kind]}: ${oneLine(message)}`;
  return [title, ...details.map((line) => `   ${line}`), ""];
}

function someOf(lines: string[]): string[] {
  const more = lines.length > LISTED ? [`and ${lines.length - LISTED} more in the report`] : [];
  return [...lines.slice(0, LISTED).map(oneLine), ...more];
}

function oneLine(text: string): string {
  return clip(tidyText(text), LINE_LENGTH);
}
