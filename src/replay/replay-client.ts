import type { CallOptions } from "../client/caller.ts";
import { Client } from "../client/client.ts";
import type { Transport } from "../client/transport.ts";
import { unlessReloaded, unwrap } from "../common/envelope.ts";
import { parseParameters } from "../common/parameters.ts";
import { withoutSecrets } from "../common/secrets.ts";
import type { SeekResult } from "../protocol/commands/recording.ts";
import type { Recording } from "../protocol/recording.ts";
import type { ReplayPlan, Run } from "../protocol/run.ts";
import { type ReplayResult, untilArrived } from "./arrival.ts";
import { planReplay, planSeek, type ReplayOptions, type SeekOptions, seekOptions } from "./plan.ts";
import { readRecording } from "./read-recording.ts";

/** The client with a past: it gives the run as a recording, plays one, and goes to any frame. */
export class ReplayClient extends Client {
  readonly #transport: Transport;

  constructor(transport: Transport) {
    super(transport);
    this.#transport = transport;
  }

  /**
   * The run so far, reloads included, with no passwords or credentials. It answers even when the game
   * hangs or its page is gone. `future` adds the frames that lie ahead after a seek back.
   * `previous`, in Node, gives the run before this one.
   */
  async recording(options: { future?: boolean; previous?: boolean } = {}): Promise<Recording> {
    return withoutSecrets(await this.#run(options));
  }

  /**
   * Loads the game as it was recorded, and plays to the end or to the frame `to`. Rejects with
   * `diverged` if the game does not do as it did. A string is JSON text or, in Node, a file's path.
   */
  async replay(given: Recording | string, options: ReplayOptions = {}): Promise<ReplayResult> {
    const { signal, ...rest } = options;
    const recording = await this.readRecording(given);
    const plan = planReplay(recording, rest, await this.address());
    return this.#play(plan, options);
  }

  /**
   * Goes to a frame of this run. To go back the page reloads and replays, so a call from the page itself
   * never returns. What came after the frame is kept, until new input or a command replaces it.
   */
  async seek(frame: number, { signal, ...options }: SeekOptions = {}): Promise<ReplayResult> {
    const { timeout, ...given } = parseParameters("seek", seekOptions(), options);
    const { pageId, status } = await this.status();
    if (status === "stalled") {
      const plan = planSeek(await this.#run({ future: true }), frame, given);
      if (plan) return this.#play(plan, { timeout, signal });
    }
    const waiting = { whenReady: true, signal, ...(timeout && { timeout }) };
    const reply = await this.exec("seek_frame", { ...given, frame }, waiting);
    const result = unlessReloaded(reply) as SeekResult | undefined;
    return result && !result.reloading ? result : this.#arrive(pageId, { timeout, signal });
  }

  protected async readRecording(given: unknown): Promise<Recording> {
    return readRecording(given);
  }

  /** Of the page that is open. */
  protected async address(): Promise<string | undefined> {
    return (await this.status()).url;
  }

  /** Does for a replay what the page cannot do itself. */
  protected async prepareFor(_recording: Recording): Promise<void> {}

  async #run({ future, previous }: { future?: boolean; previous?: boolean }): Promise<Run> {
    return unwrap(await this.#transport.send({ op: "recording", future, previous })) as Run;
  }

  async #play(plan: ReplayPlan, options: CallOptions): Promise<ReplayResult> {
    await this.prepareFor(plan.script);
    const { pageId } = await this.status();
    unlessReloaded(await this.#transport.send({ op: "replay", plan }));
    return this.#arrive(pageId, options);
  }

  async #arrive(leaving: string | undefined, options: CallOptions): Promise<ReplayResult> {
    try {
      return await untilArrived(this, leaving, options);
    } catch (thrown) {
      const { errorCode } = Object(thrown);
      if (errorCode === "canceled" || errorCode === "timeout")
        void this.#transport.send({ op: "replay" });
      throw thrown;
    }
  }
}
