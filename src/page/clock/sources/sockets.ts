import { LIMITS } from "../../../protocol/limits.ts";
import { realNow } from "../../platform/natives.ts";
import { around, aroundConstructor } from "../../platform/patch.ts";
import { shortUrl } from "../load-name.ts";
import { Pacer } from "../pacer.ts";
import type { SourceHooks, SourceHost } from "../source.ts";

const PACED = ["WebSocket", "EventSource"];
const ONLY_LISTED = ["WebSocketStream", "WebTransport", "RTCPeerConnection"];
/** The protocols of the dev server's own sockets, which bring the game nothing. */
export const VITE_PROTOCOLS: unknown[] = ["vite-hmr", "vite-ping"];

type Socket = EventTarget & { url?: string; readyState?: number; CLOSED?: number };

interface Shared {
  pacer: Pacer;
  timeoutMs: number;
  /** By a socket's name, what it has failed to do. The game is not slowed for that again. */
  failures: Map<string, "open" | "answer">;
  /** The names of those that closed without having opened. */
  refused: Set<string>;
}

/**
 * The other end of a socket runs on real time, so its messages can land on any frame. But the game's
 * own time limits must not run out before it has had that much real time to answer.
 */
export function sockets({ uncontrolled, time, loads }: SourceHost): SourceHooks {
  const pacer = new Pacer(time);
  const shared: Shared = {
    pacer,
    timeoutMs: loads.timeoutMs,
    failures: new Map(),
    refused: new Set(),
  };
  const connections = new WeakMap<Socket, Connection>();

  for (const kind of [...PACED, ...ONLY_LISTED]) {
    aroundConstructor<Socket>(kind, (construct, [, protocol]) => {
      const socket = construct();
      if (VITE_PROTOCOLS.includes(protocol)) return socket;
      const name = socket.url ? `${kind} ${shortUrl(socket.url)}` : kind;
      uncontrolled("socket", name);
      if (PACED.includes(kind)) connections.set(socket, new Connection(socket, name, shared));
      return socket;
    });
  }
  around<WebSocket>(WebSocket.prototype, "send", (call, socket) => {
    call();
    if (socket.readyState === socket.OPEN) connections.get(socket)?.sent();
  });
  for (const { prototype } of [WebSocket, EventSource]) {
    around<Socket>(prototype, "close", (call, socket) => {
      call();
      connections.get(socket)?.closedByGame();
    });
  }

  return {
    waitsFor: () => pacer.waitsFor(),
    warnings: () =>
      [
        ...[...shared.refused].map((name) => `${name} did not open. Is its server running?`),
        ...[...shared.failures].map(
          ([name, what]) =>
            `${name} did not ${what} within loadTimeout, so game time no longer keeps to real time for it. If it is only slow, raise loadTimeout.`,
        ),
      ].slice(-LIMITS.stepped.namedSockets),
  };
}

/** Paces the game while one socket is connecting, or has an unanswered message. */
class Connection {
  readonly #name: string;
  readonly #shared: Shared;
  #waitsFor: "open" | "answer" | "more" | undefined;
  #endWait: (() => void) | undefined;
  #unanswered = 0;
  #opened = false;
  readonly #madeAt = realNow();

  constructor(socket: Socket, name: string, shared: Shared) {
    this.#name = name;
    this.#shared = shared;
    socket.addEventListener("open", () => {
      this.#opened = true;
      shared.refused.delete(name);
      shared.failures.delete(name);
      this.#pace("more");
    });
    socket.addEventListener("message", () => {
      shared.failures.delete(name);
      if (--this.#unanswered > 0) this.#pace("more");
      else this.#stopPacing();
    });
    socket.addEventListener("close", () => this.#stopPacing());
    socket.addEventListener("error", () => {
      if (!this.#opened && this.#waitsFor === "open") shared.refused.add(name);
      // An `EventSource` connects again by itself.
      if (socket.readyState === socket.CLOSED) this.#stopPacing();
      else if (this.#waitsFor !== "open") this.#pace("open");
    });
    this.#pace("open");
  }

  sent(): void {
    this.#unanswered++;
    if (this.#waitsFor !== "answer") this.#pace("answer");
  }

  /** A game that gives up on a server closes its socket. So does one that changes its mind at once. */
  closedByGame(): void {
    const hasWaited = realNow() - this.#madeAt > LIMITS.stepped.socketGraceMs;
    if (!this.#opened && hasWaited) this.#shared.refused.add(this.#name);
    this.#stopPacing();
  }

  #stopPacing(): void {
    this.#endWait?.();
    this.#waitsFor = this.#endWait = undefined;
    this.#unanswered = 0;
  }

  /** `more` is a message that may well not come: a greeting, or an answer to each of several. */
  #pace(what: "open" | "answer" | "more"): void {
    const { pacer, timeoutMs, failures } = this.#shared;
    if (failures.has(this.#name)) {
      this.#stopPacing();
      return;
    }
    const limitMs = what === "more" ? Math.min(LIMITS.stepped.socketGraceMs, timeoutMs) : timeoutMs;
    this.#endWait?.();
    this.#waitsFor = what;
    this.#endWait = pacer.begin(limitMs, () => {
      this.#stopPacing();
      if (what !== "more") failures.set(this.#name, what);
    });
  }
}
