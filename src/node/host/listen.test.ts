import { EventEmitter } from "node:events";
import { expect, test } from "vitest";
import { listen } from "./listen.ts";

/** A server on a system that refuses each port in `codes` with that error. */
function serverWith(codes) {
  const server = new EventEmitter();
  server.listen = (port) => {
    server.address = () => ({ port });
    const error = Object.assign(new Error("denied"), { code: codes[port] });
    queueMicrotask(() => server.emit(codes[port] ? "error" : "listening", error));
    return server;
  };
  return server;
}

test("a port that is in use or reserved is passed over, and the last one is named", async () => {
  const codes = { 1: "EACCES", 2: "EADDRINUSE" };
  expect(await listen(serverWith(codes), [1, 2, 3])).toBe(3);
  await expect(listen(serverWith(codes), 1)).rejects.toThrow("cannot listen on port 1: denied");
});
