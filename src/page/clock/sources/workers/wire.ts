// What the page and the clock inside one of the game's workers say to each other. The game's own
// messages travel inside these, so neither side of the game ever sees one of ours.

import type { Copies, StorageNews } from "../../../platform/storage/copies.ts";

/** Sums of frame lengths are not exact, and a timer must not be a frame late for that. */
export const ROUNDING_MS = 1e-6;

/** Written into the script that a worker starts with. */
export interface WorkerSetup {
  /** The address that the game gave, made absolute. */
  url: string;
  isModule: boolean;
  seed: number;
  /** The date at the worker's time 0, which is when it was made. */
  dateOrigin: number;
  loadTimeoutMs: number;
  /** Set in a replay. */
  copies?: Copies;
}

/** One `postMessage` of the game's. */
export interface GameMessage {
  kind: "message";
  data: unknown;
  transfer: Transferable[];
}

/** Move to the time `now`, hand over the messages so far, and answer with `Done`. */
export interface Run {
  kind: "run";
  now: number;
  /** The number of the page's frame that this belongs to. */
  frame: number;
  /** Whether to run the frame callbacks too. */
  isFrame: boolean;
  /** From now on, time is to pass by itself. */
  flows: boolean;
}

/** From the page. They are carried out one after another. */
export type Order =
  | GameMessage
  | Run
  /** A replay has become live play, so what the game saves is real. */
  | { kind: "live" }
  /** Asks for the pixels of the canvas that was the `index`th to be handed over. */
  | { kind: "picture"; index: number }
  /** Asks for an answer once the page has been given what its canvases hold. */
  | { kind: "show" };

/** An error that the worker threw and did not handle. */
export interface Thrown {
  kind: "error";
  where: Pick<ErrorEventInit, "message" | "filename" | "lineno" | "colno">;
  error?: unknown;
}

/** The worker has nothing more to do until time moves or a message comes. */
export interface Done {
  kind: "done";
  /** False after something that no `Run` caused. */
  asked: boolean;
  /** The worker's time at which it next needs a `Run`. */
  due: number;
}

/** From the worker. */
export type Report =
  | GameMessage
  | Thrown
  | Done
  /** The game's script has loaded. The page answers with the port on which its orders wait. */
  | { kind: "started" }
  /** It is waiting for loads, and is not stuck. */
  | { kind: "alive" }
  | { kind: "closed" }
  /** A rejection that nothing handles. A browser tells only its console, and not the page. */
  | { kind: "rejected"; reason: unknown }
  | { kind: "uncontrolled"; source: string; detail: string }
  | { kind: "storage"; news: StorageNews }
  /** To `picture` or `show`. */
  | { kind: "answer"; bitmap?: ImageBitmap };

/**
 * Carries out a call of `postMessage` through `post`. If that fails, so does `call`, the original,
 * which then throws the error that the game expects.
 */
export function sendMessage(
  post: (message: GameMessage, transfer: Transferable[]) => void,
  call: () => unknown,
  parameters: unknown[],
): GameMessage {
  try {
    if (parameters.length === 0) throw new TypeError("There is no message.");
    const [data, options] = parameters as [unknown, Transferable[] & StructuredSerializeOptions];
    const transfer = [
      ...(Symbol.iterator in Object(options) ? options : (options?.transfer ?? [])),
    ];
    const message: GameMessage = { kind: "message", data, transfer };
    post(message, transfer);
    return message;
  } catch (thrown) {
    call();
    throw thrown;
  }
}

export function portsOf({ transfer }: GameMessage): MessagePort[] {
  return transfer.filter((item) => item instanceof MessagePort);
}

export function eventOf(message: GameMessage): MessageEvent {
  return new MessageEvent("message", { data: message.data, ports: portsOf(message) });
}

/** The part of `loadTimeout` for which a script that has been asked nothing is waited for. */
export const START_PATIENCE = 0.1;
