import type { Envelope } from "../../protocol/envelope.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { asidesOf } from "../asides.ts";
import { isFailedWait } from "../failed-wait.ts";
import { inlineCaptures } from "../images.ts";
import { utf8Text } from "../utf8.ts";
import { EXIT } from "./exit-code.ts";
import type { Invocation } from "./invocation.ts";
import { print, printAside, printFailure, printJson, textOf } from "./output.ts";
import { showProgress } from "./progress.ts";
import { remoteOf } from "./remote.ts";

/** Room for the rest of a request. */
const OTHER_BYTES = 1024;

/** Runs one of the game's commands. The worker binds the words to its parameters. */
export async function runCommand(invocation: Invocation): Promise<number> {
  const { words, json, request, stdin } = invocation;
  const argv = stdin === undefined ? words : await withInput(words, stdin);
  const remote = await remoteOf(invocation);
  const hideProgress = showProgress(remote, `${words[0]}`, json);
  // The host cancels the command of a client that goes away.
  process.once("SIGINT", () => {
    hideProgress();
    printAside(`${words[0]} was canceled. It may have taken effect.`);
    process.exit(EXIT.interrupted);
  });
  const envelope = await remote
    .send<Envelope>("exec", {}, { argv, whenReady: true, ...request })
    .finally(hideProgress);

  if (!json) for (const aside of asidesOf(envelope)) printAside(`warning: ${aside}`);
  if (!envelope.success) return printFailure(envelope, json);
  if (json) printJson(envelope);
  else await printResult(request.verbose ? envelope : envelope.result);
  return isFailedWait(words[0], envelope.result) ? EXIT.failed : EXIT.ok;
}

/** Gives a parameter all of standard input, which may be longer than a system lets an argument be. */
async function withInput([name = "", ...rest]: string[], parameter: string): Promise<string[]> {
  const { buffer } = await import("node:stream/consumers");
  const text = utf8Text(await buffer(process.stdin), "Standard input");
  return [name, `--${parameter}=${fitted(text)}`, ...rest];
}

/** JSON that is too large for a request as it stands may fit without its indentation. */
function fitted(text: string): string {
  if (Buffer.byteLength(JSON.stringify(text)) < LIMITS.requestBytes - OTHER_BYTES) return text;
  try {
    return JSON.stringify(JSON.parse(text));
  } catch {
    return text;
  }
}

/** Prints a result for a person, with each image as the path of a file. */
export async function printResult(result: unknown): Promise<void> {
  const captures = inlineCaptures(result);
  if (captures.length > 0) await (await import("./save-images.ts")).saveImages(captures);
  print(textOf(result));
}
