import type { Envelope } from "../../protocol/envelope.ts";
import { isFailedWait } from "../failed-wait.ts";
import { inlineCaptures } from "../images.ts";
import { EXIT } from "./exit-code.ts";
import type { Invocation } from "./invocation.ts";
import { print, printAside, printFailure, printJson, textOf } from "./output.ts";
import { showProgress } from "./progress.ts";
import { remoteOf } from "./remote.ts";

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

  if (!json) for (const warning of envelope.warnings ?? []) printAside(`warning: ${warning}`);
  if (!envelope.success) return printFailure(envelope, json);
  if (json) printJson(envelope);
  else await printResult(request.verbose ? envelope : envelope.result);
  return isFailedWait(words[0], envelope.result) ? EXIT.failed : EXIT.ok;
}

/** Gives a parameter all of standard input, which may be longer than a system lets an argument be. */
async function withInput([name = "", ...rest]: string[], parameter: string): Promise<string[]> {
  const { text } = await import("node:stream/consumers");
  return [name, `--${parameter}=${await text(process.stdin)}`, ...rest];
}

/** Prints a result for a person, with each image as the path of a file. */
export async function printResult(result: unknown): Promise<void> {
  const captures = inlineCaptures(result);
  if (captures.length > 0) await (await import("./save-images.ts")).saveImages(captures);
  print(textOf(result));
}
