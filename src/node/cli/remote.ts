import { CommandError } from "../../protocol/command-error.ts";
import type { Failure } from "../../protocol/envelope.ts";
import { chooseHost, findHosts } from "../connect/find-host.ts";
import { httpCall } from "../connect/http-call.ts";
import type { Invocation } from "./invocation.ts";

type Query = Record<string, string | undefined>;

/** The HTTP API of the chosen host, for the chosen page. */
export interface Remote {
  /** Gives the body, whatever the status. */
  send<Reply>(route: string, query?: Query, body?: object): Promise<Reply>;
  /** Rejects if the body is a failure. */
  ask<Reply extends object>(route: string, query?: Query, body?: object): Promise<Reply>;
}

export async function remoteOf({ port, page }: Invocation): Promise<Remote> {
  const host = await chooseHost(findHosts({ port }), page);
  const send: Remote["send"] = (route, query, body) => {
    const pairs = Object.entries({ ...query, page }).flatMap(([name, value]) =>
      value === undefined ? [] : [`${name}=${encodeURIComponent(value)}`],
    );
    return httpCall(host, `/api/${route}?${pairs.join("&")}`, body);
  };
  return {
    send,
    ask: async <Reply extends object>(route: string, query?: Query, body?: object) => {
      const reply = await send<Reply | Failure>(route, query, body);
      if (!("success" in reply)) return reply;
      throw new CommandError(reply.errorCode, reply.error, reply.details);
    },
  };
}
