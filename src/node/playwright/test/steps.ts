import { fileURLToPath } from "node:url";
import { unwrap } from "../../../common/envelope.ts";
import type { CommandRequest, Envelope } from "../../../protocol/envelope.ts";
import { clip } from "../../../util/text.ts";
import type { Runner } from "./runner.ts";

const TITLE_LENGTH = 120;
const OWN_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ ".", import.meta.url));

/** Shows a command as a step in reports and traces, until its answer comes. */
export async function showAsStep(
  { test }: Runner,
  request: CommandRequest,
  answer: Promise<Envelope>,
): Promise<void> {
  const body = async (): Promise<unknown> => unwrap(await answer);
  await test.step(titleOf(request), body, { location: caller() }).catch(() => {});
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
