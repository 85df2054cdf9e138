import type { Client, CommandName } from "../client/client.ts";
import type { BatchResult } from "../protocol/commands/edits.ts";
import type { Envelope } from "../protocol/envelope.ts";
import type { Status } from "../protocol/status.ts";
import { Poll } from "./poll.ts";

const STATUS_MS = 100;
const SCENE_MS = 300;
/** A view of the scene rests this many times as long as the game spent on answering it. */
const REST_FACTOR = 50;
/** A read that slips in behind a long command leaves the queue after this long. */
const READ_TIMEOUT_MS = 2000;

/** Reads with one command for each set of parameters, all on the same frame. */
export type Reader = <Result>(
  command: CommandName,
  parameters: object[],
) => Promise<Envelope<Result>[] | undefined>;

/** The panels' shared way to the game. */
export class Session {
  readonly client: Client;
  status: Status = { status: "settling" };
  /** False while the panel is collapsed, when it asks for nothing but the status. */
  open = true;
  onStatus: (status: Status) => void = () => {};
  onNotice: (text: string, failed: boolean) => void = () => {};
  readonly #polls: Poll[];

  constructor(client: Client) {
    this.client = client;
    const readStatus = async (): Promise<void> => {
      this.status = await client.status();
      this.onStatus(this.status);
    };
    this.#polls = [new Poll(readStatus, () => STATUS_MS * (this.#watched ? 1 : 5))];
  }

  /** For commands that pass the queue. */
  watch(work: () => Promise<unknown>, restMs: () => number): Poll {
    const poll = new Poll(async () => this.#watched && work(), restMs);
    this.#polls.push(poll);
    return poll;
  }

  /** For commands that take a turn. They stay out of the queue while anyone else is using it. */
  watchScene(work: (read: Reader) => Promise<void>): Poll {
    let costMs = 0;
    const read: Reader = async <Result>(command: CommandName, parameters: object[]) => {
      const { status, running, queued } = await this.client.status();
      if (status !== "ready" || running || queued) return undefined;
      const operations = parameters.map((params) => ({ command, params }));
      const reply = await this.client.exec(
        "batch",
        { operations, transactional: false, on_error: "continue" },
        { timeout: READ_TIMEOUT_MS, verbose: true },
      );
      costMs = reply.executionTimeMs ?? 0;
      const outcome = (reply.success ? reply.result : reply.details) as BatchResult | undefined;
      return outcome?.results as Envelope<Result>[] | undefined;
    };
    return this.watch(
      () => work(read),
      () => Math.max(SCENE_MS, costMs * REST_FACTOR),
    );
  }

  refresh(): void {
    for (const poll of this.#polls) poll.now();
  }

  /** Runs a command that a person asked for, and tells them if it fails. */
  async act<Result>(command: CommandName, parameters: object = {}): Promise<Envelope<Result>> {
    const reply = await this.client.exec(command, parameters, { whenReady: true });
    this.onNotice(reply.success ? (reply.warnings?.join(" ") ?? "") : reply.error, !reply.success);
    this.refresh();
    return reply as Envelope<Result>;
  }

  /** While time stands still no frame will show an edit, but a capture repaints the canvas. */
  async showEdits(): Promise<void> {
    const { playMode, clock, renderer } = this.status;
    if (renderer && (playMode === "paused" || clock === "stepped")) {
      await this.client.exec("capture_game_view", { width: 1 });
    }
    this.refresh();
  }

  get #watched(): boolean {
    return this.open && !document.hidden;
  }
}
