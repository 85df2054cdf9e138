import { sleep } from "../util/sleep.ts";
import type { Peers } from "./peers.ts";

const RETRY_MS = 1000;
/** Vite reloads its pages when it restarts. Commands sent to this one just before would be cut off. */
const RELOAD_GRACE_MS = 2500;

/**
 * Keeps a WebSocket open to the dev server's host, across restarts. It is the worker's, so it works
 * while the game hangs. `joinUrl` tells where the host is now.
 */
export async function joinHost(peers: Peers, joinUrl: string): Promise<void> {
  for (let graceMs = 0; ; graceMs = RELOAD_GRACE_MS) {
    const invitation = await askToJoin(joinUrl).catch(() => undefined);
    if (invitation?.refusal) return console.warn(invitation.refusal);
    if (graceMs > 0) await sleep(invitation ? graceMs : RETRY_MS);
    if (invitation?.url) await serve(peers, new WebSocket(invitation.url));
  }
}

/** Each path is used once, so that a service worker's cache cannot answer with an old credential. */
async function askToJoin(joinUrl: string): Promise<{ url?: string; refusal?: string }> {
  const url = new URL(joinUrl);
  url.pathname += `/${Math.random()}`;
  return (await fetch(url)).json();
}

/** Resolves when the socket has closed. */
function serve(peers: Peers, socket: WebSocket): Promise<unknown> {
  socket.addEventListener("open", () => {
    const peer = peers.connect((messages) => socket.send(JSON.stringify(messages)));
    socket.addEventListener("message", ({ data }) => peer.receive(JSON.parse(data)));
    socket.addEventListener("close", () => peers.disconnect(peer));
  });
  return new Promise((resolve) => socket.addEventListener("close", resolve));
}
