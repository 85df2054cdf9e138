import { fileURLToPath } from "node:url";
import { frameOf } from "../../../client/bus-link.ts";
import { unwrap } from "../../../common/envelope.ts";
import type { CommandRequest, Envelope } from "../../../protocol/envelope.ts";
import { clip } from "../../../util/text.ts";
import type { Runner } from "./runner.ts";
import { tracedStep } from "./trace-panes.ts";

const TITLE_LENGTH = 120;
const OUTCOME_LENGTH = 300;
const OWN_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ ".", import.meta.url));

/**
 * Shows a command as a step in reports and traces, until its answer comes. A step's title is fixed
 * as it begins, so the frame and the result are a step inside it. Gives the step's id in the trace.
 */
export async function showAsStep(
  { test }: Runner,
  request: CommandRequest,
  answer: Promise<Envelope>,
): Promise<string | undefined> {
  const options = { location: caller() };
  let stepId: string | undefined;
  const body = async (): Promise<void> => {
    stepId = tracedStep(test.info());
    const envelope = await answer;
    await test.step(outcomeOf(envelope), () => {}, options);
    unwrap(envelope);
  };
  await test.step(titleOf(request), body, options).catch(() => {});
  return stepId;
}

function outcomeOf(envelope: Envelope): string {
  const frame = frameOf(envelope);
  const outcome = envelope.success
    ? JSON.stringify(envelope.result, (key, value) =>
        key === "base64" || (key === "frame" && value === frame) ? undefined : value,
      )
    : envelope.errorCode;
  return clip(`${frame === undefined ? "" : `frame ${frame} `}→ ${outcome}`, OUTCOME_LENGTH);
}

function titleOf(request: CommandRequest): string {
  if ("commandLine" in request) return clip(`${request.commandLine}`, TITLE_LENGTH);
  if ("argv" in request) return clip([request.argv].flat().join(" "), TITLE_LENGTH);
  const parameters = JSON.stringify(request.parameters ?? {});
  return clip(`${request.command} ${parameters === "{}" ? "" : parameters}`.trim(), TITLE_LENGTH);
}

/** The user's line that sent the command. */
function caller(): { file: string; line: number; column: number } | undefined {
  for (const [, place = "", line, column] of `${new Error().stack}`.matchAll(
    /(?:\(|at (?:async )?(?=\S+$))(.+):(\d+):(\d+)\)?$/gm,
  )) {
    const file = place.startsWith("file:") ? fileURLToPath(place) : place;
    const isLibrary = file.startsWith(OWN_FOLDER) || /^node:|node_modules/.test(file);
    if (!isLibrary) return { file, line: Number(line), column: Number(column) };
  }
  return undefined;
}
