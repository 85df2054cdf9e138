import { CommandError } from "../../protocol/command-error.ts";
import type { Envelope } from "../../protocol/envelope.ts";
import { chooseHost, findHosts } from "../connect/find-host.ts";
import { httpCall } from "../connect/http-call.ts";
import { EXIT } from "./exit-code.ts";
import { operands } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { print, printJson } from "./output.ts";

/** Ends each `open` of the project, or the one that `--port` or `--page` names. */
export async function close(words: string[], { json, port, page }: Invocation): Promise<number> {
  operands("close", words);
  const all = findHosts({ port });
  const hosts = page ? [await chooseHost(all, page)] : all;
  const replies = await Promise.all(
    hosts.map((host) => httpCall<Envelope>(host, "/api/close", {})),
  );
  const closed = hosts.filter((_, index) => replies[index]?.success).map((host) => host.port);
  const refusal = replies.find((reply) => !reply.success);
  if (refusal && closed.length === 0) throw new CommandError(refusal.errorCode, refusal.error);
  if (json) printJson({ closed });
  else print(`Closed the game on port ${closed.join(", ")}.`);
  return EXIT.ok;
}
