/**
 * Records what a game's `WebSocket`s and `EventSource`s receive, and stands in for them in a replay.
 *
 * A replay can deliver an event only between two frames. So one that arrives inside a step is kept back
 * until that is over, and `readyState` says what the game has been told, not what the browser knows.
 */

import { fromUint8Array, toUint8Array } from "js-base64";
import type { SocketEvent } from "../../protocol/recording.ts";
import type { Clock } from "../clock/clock.ts";
import { VITE_PROTOCOLS } from "../clock/sources/sockets.ts";
import { afterGetter, around, aroundConstructor, aroundSetter } from "../platform/patch.ts";
import { standIn } from "./stand-in-socket.ts";

interface TapParts {
  clock: Clock;
  run: { readonly following: boolean };
  received(event: SocketEvent): void;
  /** The dev server is about to reload the page with other code. */
  codeChanged(): void;
}

export interface Tapped {
  id: number;
  socket: EventTarget & { url: string };
  isStandIn: boolean;
  readyState: number;
  protocol: string;
  binaryType: string;
}

const [CONNECTING, OPEN, CLOSING, CLOSED] = [0, 1, 2, 3];
const EVENTS = ["open", "message", "error", "close"];

export class SocketTap {
  readonly #parts: TapParts;
  readonly #all: Tapped[] = [];
  readonly #of = new WeakMap<object, Tapped>();
  readonly #held: SocketEvent[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(parts: TapParts) {
    this.#parts = parts;
    for (const kind of ["WebSocket", "EventSource"] as const) this.#patch(kind);
    const { prototype } = WebSocket;
    // The bytes of a Blob cannot be read at once, so the browser is always asked for a buffer.
    afterGetter<object, string>(
      prototype,
      "binaryType",
      (type, self) => this.#of.get(self)?.binaryType ?? type,
    );
    aroundSetter<object>(prototype, "binaryType", (set, self, type) => {
      const tapped = this.#of.get(self);
      if (!tapped) set();
      else if (type === "blob" || type === "arraybuffer") tapped.binaryType = type;
    });
    around<object>(prototype, "send", (call, self) =>
      this.#of.get(self)?.isStandIn ? undefined : call(),
    );
  }

  replay(event: SocketEvent): void {
    if (!this.#all[event.id]?.isStandIn) throw new Error("The game has not opened its socket.");
    this.#dispatch(event);
  }

  /** A promise if events were kept back. Each gets a turn, as it would a task. */
  releaseHeld(): Promise<unknown> | undefined {
    if (this.#held.length === 0) return undefined;
    const release = async (count: number): Promise<void> => {
      for (let left = count; left > 0; left--)
        await this.#parts.clock.fixedStep.task(1, () => this.#dispatch(this.#held.shift()));
    };
    return release(this.#held.length);
  }

  #patch(kind: "WebSocket" | "EventSource"): void {
    const { prototype } = kind === "WebSocket" ? WebSocket : EventSource;
    aroundConstructor<Tapped["socket"]>(kind, (construct, [url, protocol], subclass) => {
      if (VITE_PROTOCOLS.includes(protocol)) return this.#watchVite(construct(), protocol);
      const isStandIn = this.#parts.run.following;
      const fields = { isStandIn, readyState: CONNECTING, protocol: "", binaryType: "blob" };
      const tapped = { id: this.#all.length, ...fields } as Tapped;
      tapped.socket = isStandIn ? standIn(kind, subclass, `${url}`, tapped) : construct();
      if (!isStandIn) this.#listen(tapped, kind);
      this.#all.push(tapped);
      this.#of.set(tapped.socket, tapped);
      return tapped.socket;
    });
    afterGetter<object, number>(
      prototype,
      "readyState",
      (state, self) => this.#of.get(self)?.readyState ?? state,
    );
    around<object>(prototype, "close", (call, self) => {
      const tapped = this.#of.get(self);
      if (!tapped?.isStandIn) call();
      // For an `EventSource` this number means closed.
      if (tapped && tapped.readyState < CLOSING) tapped.readyState = CLOSING;
    });
  }

  #listen(tapped: Tapped, kind: string): void {
    const { socket } = tapped;
    const hear = (event: Event): void => this.#hear(tapped, event);
    const listen = EventTarget.prototype.addEventListener.bind(socket);
    for (const type of EVENTS) listen(type, hear, true);
    if (kind === "WebSocket") Reflect.set(socket, "binaryType", "arraybuffer");
    // A server names its events as it likes.
    else
      around(socket, "addEventListener", (call, _, [type]) => {
        listen(`${type}`, hear, true);
        return call();
      });
  }

  #watchVite<Socket extends EventTarget>(socket: Socket, protocol: unknown): Socket {
    // It pings only a server that has gone, and reloads when that is back.
    if (protocol === "vite-ping") socket.addEventListener("open", this.#parts.codeChanged, true);
    const hear = ({ data }: MessageEvent): unknown =>
      `${data}`.startsWith('{"type":"full-reload"') && this.#parts.codeChanged();
    socket.addEventListener("message", hear as (event: Event) => unknown, true);
    return socket;
  }

  #hear(tapped: Tapped, event: Event): void {
    if (!event.isTrusted) return;
    const recorded = recordOf(tapped, event);
    const needsBlob = recorded.base64 !== undefined && tapped.binaryType === "blob";
    const mayLand = this.#held.length === 0 && this.#isBetweenFrames();
    if (mayLand && !needsBlob) {
      this.#note(tapped, recorded);
      return;
    }
    event.stopImmediatePropagation();
    if (mayLand) this.#dispatch(recorded);
    else if (this.#held.push(recorded) === 1) this.#releaseWhenStill();
  }

  #isBetweenFrames(): boolean {
    const { fixedStep, held, loads } = this.#parts.clock;
    return !fixedStep.midway && !held && !loads.busy;
  }

  /** The frame that was running may be the last for now. */
  #releaseWhenStill(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      if (this.#isBetweenFrames()) this.#dispatch(this.#held.shift());
      if (this.#held.length > 0) this.#releaseWhenStill();
    });
  }

  #note(tapped: Tapped, event: SocketEvent): void {
    const { type, final, protocol = tapped.protocol } = event;
    tapped.protocol = protocol;
    if (type === "open") tapped.readyState = Math.max(tapped.readyState, OPEN);
    if (tapped.socket instanceof WebSocket) {
      if (type === "close" || type === "error") tapped.readyState = CLOSED;
    } else if (type === "error" && event.text === undefined)
      tapped.readyState = final ? CLOSING : CONNECTING;
    this.#parts.received(event);
  }

  #dispatch(event: SocketEvent | undefined): void {
    const tapped = event && this.#all[event.id];
    if (!tapped) return;
    // A socket that the game has closed hears only of its end.
    const isEnding = tapped.socket instanceof WebSocket && /^(close|error)$/.test(event.type);
    if (tapped.readyState >= CLOSING && !isEnding) return;
    this.#note(tapped, event);
    tapped.socket.dispatchEvent(eventOf(tapped, event));
  }
}

function recordOf({ id, socket }: Tapped, event: Event): SocketEvent {
  const { type, data, lastEventId, code, reason, wasClean } = event as MessageEvent & CloseEvent;
  const hasGivenUp = socket instanceof EventSource && type === "error" && realState(socket) === 2;
  return {
    id,
    type,
    ...(typeof data === "string" && { text: data }),
    ...(data instanceof ArrayBuffer && { base64: fromUint8Array(new Uint8Array(data)) }),
    ...(type === "open" && socket instanceof WebSocket && { protocol: socket.protocol }),
    ...(lastEventId && { lastEventId }),
    ...(event instanceof CloseEvent && { code, reason }),
    ...((wasClean || hasGivenUp) && { final: true }),
  };
}

const stateGetter = Object.getOwnPropertyDescriptor(EventSource.prototype, "readyState")?.get;
const realState = (source: EventSource): number => stateGetter?.call(source);

function eventOf({ socket, binaryType }: Tapped, event: SocketEvent): Event {
  const { type, text, base64, lastEventId, code, reason, final } = event;
  if (code !== undefined) return new CloseEvent(type, { code, reason, wasClean: final });
  if ((text ?? base64) === undefined) return new Event(type);
  const bytes = base64 === undefined ? undefined : toUint8Array(base64).slice();
  const data = bytes ? (binaryType === "blob" ? new Blob([bytes]) : bytes.buffer) : text;
  return new MessageEvent(type, { data, lastEventId, origin: new URL(socket.url).origin });
}
