import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { type Failure, failure } from "../../protocol/envelope.ts";

const FOREIGN_HOST = failure(
  "forbidden",
  "The Host header names another machine. Call 127.0.0.1 or localhost, with this port.",
);
const HAS_ORIGIN = failure(
  "forbidden",
  "Requests with an Origin header are refused: this API is not for web pages. In the game's page, use window.sameframe.",
);
const BAD_TOKEN = failure(
  "unauthorized",
  'Send "Authorization: Bearer <token>" with the token from the file that tokenFile in .sameframe/server.json names. It changes each time the host starts.',
);
const BAD_PAGE = failure("forbidden", "This page's credential is not valid for its origin.");

/** Keeps out pages that reach loopback under a name of their own (DNS rebinding). */
export function refuseForeignHost({ headers, socket }: IncomingMessage): Failure | undefined {
  const port = /^(?:127\.0\.0\.1|localhost):(\d+)$/i.exec(headers.host ?? "")?.[1];
  return Number(port) === socket.localPort ? undefined : FOREIGN_HOST;
}

/** A host's two credentials: the user's token, and the key with which a page joins as a game. */
export class Guard {
  readonly token = randomBytes(32).toString("hex");
  readonly #pageSecret = randomBytes(32);

  /** Valid for pages from `site` (a host name and port) alone, so a leaked key is of no use. */
  pageKey(site: string): string {
    return createHmac("sha256", this.#pageSecret).update(site.toLowerCase()).digest("hex");
  }

  refuseClient(request: IncomingMessage): Failure | undefined {
    const { origin, authorization = "" } = request.headers;
    if (origin !== undefined) return HAS_ORIGIN;
    const token = /^bearer +(\S+)$/i.exec(authorization)?.[1] ?? "";
    return refuseForeignHost(request) ?? (isSame(token, this.token) ? undefined : BAD_TOKEN);
  }

  refusePage(request: IncomingMessage, key: string): Failure | undefined {
    const site = URL.parse(request.headers.origin ?? "")?.host;
    const valid = site && isSame(key, this.pageKey(site));
    return refuseForeignHost(request) ?? (valid ? undefined : BAD_PAGE);
  }
}

function isSame(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}
