import { fileURLToPath } from "node:url";
import type { Transport } from "../../../client/transport.ts";
import { type CommandRequest, type Envelope, unwrap } from "../../../protocol/envelope.ts";
import { clip } from "../../../util/text.ts";
import type { Runner } from "./runner.ts";

const TITLE_LENGTH = 120;
const OWN_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ ".", import.meta.url));

/** Shows each command as a step in reports and traces, and cancels all of them on `ended`. */
export function inSteps(transport: Transport, { test }: Runner, ended: AbortSignal): Transport {
  return {
    send: async (call, signal) => {
      if (call.op !== "exec" || ended.aborted) return transport.send(call, signal);
      // Sent before the step begins, so that commands sent at once keep their order.
      const answer = transport.send(call, AbortSignal.any(signal ? [signal, ended] : [ended]));
      const shown = async (): Promise<unknown> => unwrap<unknown>((await answer) as Envelope);
      await test.step(titleOf(call.request), shown, { location: caller() }).catch(() => {});
      return answer;
    },
  };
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
