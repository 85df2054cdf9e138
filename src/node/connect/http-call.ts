import { connect } from "node:net";
import { CommandError } from "../../protocol/command-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Descriptor } from "../host/descriptor.ts";
import { HOST_STOPPED } from "../host/host-stopped.ts";
import { LOOPBACK } from "../host/ports.ts";

export function staleHost({ port }: Descriptor): CommandError {
  return new CommandError(
    "no_host",
    `The host that .sameframe names does not answer on port ${port}. Start the dev server again, or run "sameframe open <url|folder>".`,
  );
}

/**
 * One request to a host: a POST if it has a body. It is HTTP/1.0 on a bare socket, whose reply simply
 * ends with the connection, because loading node:http is a large share of a CLI call.
 */
export function httpCall<Reply>(host: Descriptor, route: string, body?: object): Promise<Reply> {
  const json = body ? JSON.stringify(body) : "";
  const head = [
    `${body ? "POST" : "GET"} ${route} HTTP/1.0`,
    `Host: ${LOOPBACK}:${host.port}`,
    `Authorization: Bearer ${host.token}`,
    `Content-Length: ${Buffer.byteLength(json)}`,
  ];
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let connected = false;
    const socket = connect(host.port, LOOPBACK, () => {
      connected = true;
      socket.write(`${head.join("\r\n")}\r\n\r\n${json}`);
    });
    // A command may rightly take minutes. A read takes no longer than a reload.
    const patienceMs = body ? 0 : LIMITS.host.reloadMs + LIMITS.host.greetingMs;
    if (patienceMs > 0) socket.setTimeout(patienceMs, () => socket.destroy());
    socket.on("data", (chunk: Buffer) => chunks.push(chunk));
    socket.on("error", () => {});
    socket.on("close", () => {
      const text = Buffer.concat(chunks).toString();
      const reply = /^HTTP\/1\.\d (?!401)/.test(text) ? bodyOf(text) : undefined;
      if (reply) resolve(reply as Reply);
      else if (!body || !connected || text) reject(staleHost(host));
      else reject(new CommandError(HOST_STOPPED.errorCode, HOST_STOPPED.error));
    });
  });
}

function bodyOf(response: string): unknown {
  try {
    return JSON.parse(response.slice(response.indexOf("\r\n\r\n")));
  } catch {
    return undefined;
  }
}
