import { HOST_STOPPED_CLOSE_CODE } from "../protocol/host-link.ts";
import type { Peers } from "./peers.ts";

const RETRY_MS = 1000;

/** Keeps a WebSocket open to a Node host. It is the worker's, so it works while the game hangs. */
export function joinHost(peers: Peers, url: string): void {
  const socket = new WebSocket(url);
  socket.addEventListener("open", () => {
    const peer = peers.connect((messages) => socket.send(JSON.stringify(messages)));
    socket.addEventListener("message", ({ data }) => peer.receive(JSON.parse(data)));
    socket.addEventListener("close", ({ code }) => {
      peers.disconnect(peer);
      // The credential dies with its host, so only a broken link is worth one more try.
      if (code !== HOST_STOPPED_CLOSE_CODE) setTimeout(() => joinHost(peers, url), RETRY_MS);
    });
  });
}
