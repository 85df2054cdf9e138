import type { CommandName } from "../client/caller.ts";
import { describeGameError } from "../common/sentences.ts";
import { isTabHidden } from "../page/platform/natives.ts";
import type { Envelope } from "../protocol/envelope.ts";
import type { Status } from "../protocol/status.ts";
import type { ReplayClient } from "../replay/replay-client.ts";
import { backoff } from "../util/backoff.ts";
import { Signal } from "../util/signal.ts";
import { Poll } from "./poll.ts";

const STATUS_MS = 100;
const SCENE_MS = 300;
/** A view of the scene rests this many times as long as the game spent on answering it. */
const REST_FACTOR = 50;
/** A read that slips in behind a long command leaves the queue after this long. */
const READ_TIMEOUT_MS = 2000;
const SCENE_READS = [
  "get_scene_hierarchy",
  "list_members",
  "find_gameobjects",
  "pick_gameobjects",
  "get_locator",
  "get_sounds",
] as const;

/** The command that holds the queue, unless it is one of the editor's own brief reads. */
export function queueHolder({ running }: Status): string | undefined {
  return running && !SCENE_READS.some((name) => name === running) ? running : undefined;
}

/** Runs the command once for each set of parameters. Undefined if the game is busy. */
export type Reader = <Result>(
  command: (typeof SCENE_READS)[number],
  parameters: object[],
) => Promise<Envelope<Result>[] | undefined>;

/** The panels' shared way to the game. */
export class Session {
  readonly client: ReplayClient;
  status: Status = { status: "settling" };
  /** False while the panel is collapsed, when it asks for nothing but the status. */
  open = true;
  readonly statusRead = new Signal<Status>();
  onNotice: (text: string, failed: boolean) => void = () => {};
  readonly #polls: Poll[];

  constructor(client: ReplayClient) {
    this.client = client;
    const readStatus = async (): Promise<void> => {
      this.status = await client.status();
      this.statusRead.emit(this.status);
    };
    this.#polls = [new Poll(readStatus, () => STATUS_MS * (this.#inView ? 1 : 5))];
  }

  /** Repeats `work` while the editor is in view. For commands that need no turn in the queue. */
  watch(work: () => Promise<unknown>, restMs: () => number): Poll {
    const poll = new Poll(async () => this.#inView && work(), restMs);
    this.#polls.push(poll);
    return poll;
  }

  /** As `watch`, for reads that take a turn. They stay out of the queue while anyone else uses it. */
  watchScene(work: (read: Reader) => Promise<void>, leastRestMs?: () => number | undefined): Poll {
    let costMs = 0;
    const restAfter = backoff(REST_FACTOR);
    const read: Reader = async <Result>(command: CommandName, parameters: object[]) => {
      const status = await this.client.status();
      if (status.status !== "ready" || queueHolder(status) || status.run?.seeking) return undefined;
      const canceler = new AbortController();
      const timer = setTimeout(() => canceler.abort(), READ_TIMEOUT_MS);
      const options = { signal: canceler.signal, verbose: true };
      const replies = await Promise.all(
        parameters.map((each) => this.client.exec(command, each, options)),
      );
      clearTimeout(timer);
      costMs += replies.reduce((sum, { executionTimeMs }) => sum + (executionTimeMs ?? 0), 0);
      return canceler.signal.aborted ? undefined : (replies as Envelope<Result>[]);
    };
    return this.watch(
      () => {
        costMs = 0;
        return work(read);
      },
      () => Math.max(leastRestMs?.() ?? SCENE_MS, restAfter(costMs)),
    );
  }

  refresh(): void {
    for (const poll of this.#polls) poll.now();
  }

  /** Runs a command that a person asked for, and tells them if it fails. */
  async act<Result>(command: CommandName, parameters: object = {}): Promise<Envelope<Result>> {
    const reply = await this.client.exec(command, parameters, { whenReady: true });
    const failures = [
      ...(reply.success ? [] : [reply.error]),
      ...(reply.gameErrors ?? []).map(describeGameError),
    ];
    this.onNotice([...failures, ...(reply.warnings ?? [])].join(" "), failures.length > 0);
    this.refresh();
    return reply as Envelope<Result>;
  }

  /** While time stands still no frame will show an edit, but a capture repaints the canvas. */
  async showEdits(): Promise<void> {
    if (this.status.renderer && this.standsStill) {
      await this.client.exec("capture_game_view", { width: 1 });
    }
    this.refresh();
  }

  /** Whether frames run only when a command asks for them. */
  get standsStill(): boolean {
    return this.status.playMode === "paused" || this.status.clock === "stepped";
  }

  get #inView(): boolean {
    return this.open && !isTabHidden();
  }
}
