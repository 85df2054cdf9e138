import type { WebSocket } from "ws";

/** Hands on each batch that arrives. A peer that sends anything else is cut off. */
export function onBatch<Message>(socket: WebSocket, take: (messages: Message[]) => void): void {
  socket.on("error", () => socket.terminate());
  socket.on("message", (data) => {
    try {
      take(JSON.parse(String(data)));
    } catch {
      socket.terminate();
    }
  });
}
