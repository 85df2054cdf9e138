import type { IncomingMessage } from "node:http";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { utf8Text } from "../utf8.ts";

const EXAMPLE = 'Send a JSON object, such as {"command": "editor_status"}.';

/** The body as a JSON object, whatever its Content-Type says: curl's default says otherwise. */
export async function jsonBody(request: IncomingMessage): Promise<Record<string, unknown>> {
  const text = utf8Text(await bytesOf(request), "The body");
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch (thrown) {
    const message = `The body is not JSON: ${messageOf(thrown)}. ${EXAMPLE}`;
    throw new CommandError("invalid_request", message);
  }
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return { ...body };
  throw new CommandError("invalid_request", `The body is not an object. ${EXAMPLE}`);
}

function bytesOf(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const refuse = (): void => {
      const message = `The request is over the limit of ${LIMITS.requestBytes} bytes (1 MiB). Split it up.`;
      reject(new CommandError("too_large", message));
    };
    if (Number(request.headers["content-length"]) > LIMITS.requestBytes) return refuse();
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > LIMITS.requestBytes) refuse();
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", reject);
  });
}
