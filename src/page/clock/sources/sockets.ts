import { aroundConstructor } from "../../platform/patch.ts";
import { shortUrl } from "../load-name.ts";
import type { SourceHost } from "../source.ts";

const SOCKETS = [
  "WebSocket",
  "WebSocketStream",
  "EventSource",
  "WebTransport",
  "RTCPeerConnection",
];
/** The protocols of the dev server's own sockets, which bring the game nothing. */
const VITE_PROTOCOLS: unknown[] = ["vite-hmr", "vite-ping"];

/** The other end of a socket runs on real time, so its messages can land on any frame. */
export function sockets({ uncontrolled }: SourceHost): void {
  for (const name of SOCKETS) {
    aroundConstructor<{ url?: string }>(name, (construct, [, protocol]) => {
      const socket = construct();
      const detail = socket.url ? `${name} ${shortUrl(socket.url)}` : name;
      if (!VITE_PROTOCOLS.includes(protocol)) uncontrolled("socket", detail);
      return socket;
    });
  }
}
