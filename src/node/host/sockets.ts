import { type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { BusLink } from "../../client/bus-link.ts";
import { failure } from "../../protocol/envelope.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { FromBus, HostServices, ToBus } from "../../protocol/wire.ts";
import { Batcher } from "../../util/batcher.ts";
import { onBatch } from "./batches.ts";
import type { Guard } from "./guard.ts";
import { httpStatusOf } from "./http-status.ts";
import { newPageName, type Pages } from "./pages.ts";

export const PAGE_PATH = "/page";

const PAGE_LEFT = failure(
  "page_reloaded",
  "The page reloaded, navigated or closed. A command in flight may have taken effect, and was not sent again.",
);

/** Takes the WebSockets of pages, which can only answer, and of `connect()`, which can only ask. */
export function acceptSockets(
  server: Server,
  guard: Guard,
  pages: Pages,
  services: Partial<HostServices>,
): WebSocketServer {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LIMITS.host.linkMessageBytes });
  server.on("upgrade", (request: IncomingMessage, stream: Duplex, head: Buffer) => {
    stream.on("error", () => stream.destroy());
    const url = URL.parse(`${request.url}`, "http://host");
    const query = url?.searchParams ?? new URLSearchParams();
    const isPage = url?.pathname === PAGE_PATH;
    const refusal = isPage
      ? guard.refusePage(request, query.get("key") ?? "")
      : guard.refuseClient(request);
    if (refusal) {
      const status = httpStatusOf(refusal);
      stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      if (isPage) acceptPage(socket, query, pages, services);
      else acceptClient(socket, query.get("page") ?? undefined, pages);
    });
  });
  return sockets;
}

function acceptPage(
  socket: WebSocket,
  query: URLSearchParams,
  pages: Pages,
  services: Partial<HostServices>,
): void {
  const link = new BusLink((messages) => socket.send(JSON.stringify(messages)), services);
  pages.kept.follow(link);
  const name = query.get("name") ?? newPageName();
  const leave = pages.join(name, query.get("url") ?? "", link, () => socket.terminate());
  onBatch<FromBus>(socket, (messages) => link.receive(messages));
  socket.on("close", () => {
    leave();
    link.close(PAGE_LEFT, true);
  });
}

/** One socket keeps a client's calls in order, which parallel HTTP requests would not. */
function acceptClient(socket: WebSocket, page: string | undefined, pages: Pages): void {
  const replies = new Batcher<FromBus>((messages) => socket.send(JSON.stringify(messages)));
  const calls = new Map<number, AbortController>();
  const take = (message: ToBus): void => {
    if (message.type === "cancel") calls.get(message.id)?.abort();
    if (message.type !== "call") return;
    const { id, call } = message;
    const cancel = new AbortController();
    calls.set(id, cancel);
    void pages.send(call, page, cancel.signal).then((outcome) => {
      calls.delete(id);
      replies.push({ type: "reply", id, outcome });
    });
  };
  onBatch<ToBus>(socket, (messages) => messages.forEach(take));
  socket.on("close", () => {
    for (const cancel of calls.values()) cancel.abort();
  });
}
