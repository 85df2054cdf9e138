import type { CatalogEntry } from "./catalog.ts";
import type { SavedFile } from "./commands/capture.ts";
import type { InputResult } from "./commands/input.ts";
import type { WaitResult } from "./commands/wait.ts";
import type { CommandRequest, Envelope, Failure } from "./envelope.ts";
import type { EncodedImage, EncodeOrder, Pixels, Rect } from "./image.ts";
import type { ReadOptions } from "./job.ts";
import type { ReplayPlan } from "./run.ts";
import type { ClockReport, PageState, Progress } from "./status.ts";

// Client and worker. Messages cross in batches, as one JSON string.

export type BusCall =
  | { op: "exec"; request: CommandRequest }
  /** While the game settles, the answer waits for that to end, for at most `patienceMs`. */
  | { op: "status"; patienceMs?: number }
  | { op: "commands"; query: object }
  /** Answers with an async wait's result once it ends. It moves no clock and has no timeout. */
  | { op: "waitEnd"; waitId: string }
  /** Answers with the clock's report once it differs from `known`. It has no timeout. */
  | { op: "clockReport"; known: ClockReport }
  /** Answers with the `Run`. Like `replay`, it is no command, so it has no limit of size. */
  | { op: "recording"; future?: boolean; previous?: boolean }
  /** Makes the page reload and play. With no plan, it stops a page that is on its way to a frame. */
  | { op: "replay"; plan?: ReplayPlan }
  /** Answers, once, with the result of `request` if its input ended the last page load. Else with null. */
  | { op: "reloadingInput"; request: CommandRequest }
  | ({ op: "job" | "cancelJob"; id: string } & ReadOptions)
  | ({ op: "progress" } & ReadOptions);

/** What a Node peer can do for the page. */
export interface HostServices {
  /** Writes a PNG under the capture folder. */
  save(file: { path: string; base64: string }): Promise<SavedFile>;
  /** Returns what the compositor shows, as a PNG in base64. */
  screenshot(area: ScreenArea): Promise<string>;
  /** Gives the page's viewport this size, in CSS pixels. */
  resize(size: { width: number; height: number }): Promise<null>;
}

export interface ScreenArea {
  /** In CSS pixels of the viewport, or with `fullPage` of the document. */
  clip: Rect;
  fullPage: boolean;
  /** The clip is the whole viewport, at one device pixel to a CSS pixel. */
  isViewport?: boolean;
}

export type ServiceName = keyof HostServices;

export type ToBus =
  | { type: "offer"; services: ServiceName[] }
  /** Asks for `recorded` messages. */
  | { type: "followRun" }
  | { type: "call"; id: number; call: BusCall }
  | { type: "cancel"; id: number }
  | { type: "served"; id: number; outcome: Envelope };

export type FromBus =
  /** `frame` is the last that had started when the call was answered. */
  | { type: "reply"; id: number; outcome: Envelope; frame?: number }
  /** Each is a `RunUpdate` as JSON. */
  | { type: "recorded"; updates: string[] }
  | { type: "serve"; id: number; service: ServiceName; input: unknown };

/** What Playwright finds in the worker. */
export interface WorkerEndpoint {
  pageId: string;
  /** Takes `ToBus[]` and returns `FromBus[]` when there are some, both as JSON. */
  exchange(messages: string): Promise<string>;
}

/** The worker's name, and its global that holds a promise of the `WorkerEndpoint`. */
export const WORKER_GLOBAL = "sameframe";

// Worker and page, over Comlink. Failures cross as data, since thrown errors lose their fields.

export interface PageCall {
  id: number;
  command: string;
  parameters: unknown;
  /** Epoch milliseconds. A page that wakes from a stall after this must not start the call. */
  deadline?: number;
}

/** The input command that ended a page load, with its parsed parameters. */
export interface ReloadingInput extends Pick<PageCall, "command" | "parameters"> {
  result: InputResult;
}

export interface FinishedEvent {
  type: "finished";
  id: number;
  outcome: Envelope;
  executionTimeMs: number;
  frame: number;
}

export interface RunReply {
  /** How many of the calls the page took. The rest stay in the queue. */
  taken: number;
  finished: FinishedEvent[];
}

export type PageEvent =
  | { type: "state"; state: PageState }
  | { type: "registered"; entry: CatalogEntry }
  | { type: "unregistered"; name: string }
  | { type: "progress"; id: number; progress: Progress }
  | FinishedEvent
  | { type: "wait"; waitId: string; result: WaitResult | null };

export interface PageApi {
  /**
   * Starts calls (`PageCall[]` as JSON) in order and returns a `RunReply` as JSON. It stops after the
   * first that does not finish at once, and when it has kept the game waiting long enough.
   */
  run(calls: string): Promise<string>;
  abort(id: number): void;
  /**
   * Comes every `PULSE_MS` while the page answers, and less often while it only runs frames. Each
   * side learns from it that the other lives. Returns the frame number.
   */
  pulse(): number;
  offer(services: ServiceName[]): void;
  /** Takes a `ReplayPlan` as JSON. */
  replay(plan: string | undefined): Envelope;
}

export const PULSE_MS = 100;

/** The page's first message to the worker. */
export interface WorkerStart {
  pageId: string;
  state: PageState;
  /** Playwright has injected the runtime, and will connect. */
  attached: boolean;
  reloadingInput?: ReloadingInput;
  /**
   * Gets each frame's number as the frame starts, negative if some go untold, and `LogUpdate` as JSON. It is a bare port, since
   * Comlink's replies would pile up while the page hangs.
   */
  updates: MessagePort;
}

export interface BusApi {
  /** Takes `PageEvent[]` as JSON. */
  report(events: string): void;
  /** The console client's link. */
  exchange: WorkerEndpoint["exchange"];
  encode(pixels: Pixels, order: EncodeOrder): Promise<Envelope<EncodedImage>>;
  serve(service: ServiceName, input: unknown): Promise<Envelope>;
  /** Opens a WebSocket to a Node host, which then is a client like any other. */
  joinHost(url: string): void;
  /** The names of the commands that wait for their turn. */
  queued(): string[];
}

export const WORKER_LOST: Failure = {
  success: false,
  errorCode: "worker_lost",
  error:
    "sameframe's worker was terminated, so a command in flight may have taken effect. Reload the page, and see that nothing calls terminate() on a worker that it did not create.",
};

/** What Playwright reads from `window.sameframe.link` when it has no worker to ask. */
export interface LinkState {
  pageId: string;
  failure: Failure | undefined;
}
