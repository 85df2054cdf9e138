import { readTimeline } from "../../common/read-timeline.ts";
import { TIMELINE_VERSION } from "../../protocol/input/timeline.ts";
import {
  type Checkpoint,
  type Entry,
  frameOf,
  type Load,
  type PackedEntry,
  type RecordedInput,
  type SocketEvent,
  unpackEntry,
} from "../../protocol/recording.ts";
import type { Clock } from "../clock/clock.ts";
import type { Devices } from "../input/devices.ts";
import { Player } from "../input/player.ts";
import type { Scene } from "../scene/scene.ts";

export interface ScriptHost {
  clock: Clock;
  scene: Scene;
  devices: Devices;
  runCommand(command: string, parameters: unknown): void;
  deliverSocket(event: SocketEvent): void;
  failed(thrown: unknown): void;
}

/** Gives the game one load's entries, each just before its frame, as it got them the first time. */
export class ScriptPlayer {
  readonly end: number;
  readonly checkpoints = new Map<number, Checkpoint>();
  readonly marks = new Map<number, string[]>();
  /** True while an entry, and what it sets off at once, reaches the game. */
  delivering = false;
  readonly #host: ScriptHost;
  /** Those still to come, the next one last. */
  readonly #actions: PackedEntry[] = [];
  /** Presses and drags that are under way. A recorded one is single events, but a built one may be whole. */
  #players: Player[] = [];
  #advancedTo = 0;

  constructor(host: ScriptHost, { entries, end }: Load) {
    this.#host = host;
    this.end = end;
    for (const entry of entries) {
      if ("checkpoint" in entry) this.checkpoints.set(entry.frame, entry.checkpoint);
      else if ("mark" in entry)
        this.marks.set(entry.frame, [...(this.marks.get(entry.frame) ?? []), entry.mark]);
      else if (!("error" in entry)) this.#actions.push(entry);
    }
    this.#actions.reverse();
  }

  /** Whether the coming frame has entries. */
  get isDue(): boolean {
    const next = this.#actions.at(-1);
    return next !== undefined && frameOf(next) <= this.#host.clock.frames.count + 1;
  }

  /** A promise if the coming frame has anything to deliver. */
  deliverDue(): Promise<void> | undefined {
    return this.isDue || this.#players.length > 0 ? this.#deliver() : undefined;
  }

  async #deliver(): Promise<void> {
    const { clock, runCommand, deliverSocket } = this.#host;
    this.delivering = true;
    do {
      await this.#turn(() => {
        const inputs = this.#takeInputs();
        if (inputs.length > 0 || this.#mustAdvance()) return this.#play(inputs);
        const entry = this.isDue ? (this.#actions.pop() as Entry) : { frame: 0 };
        if ("command" in entry) runCommand(entry.command as string, entry.parameters);
        if ("socket" in entry) deliverSocket(entry.socket as SocketEvent);
      });
      // A batch keeps the game still until it is done.
      while (clock.held) await clock.held;
    } while (this.isDue);
    this.delivering = false;
  }

  #turn(work: () => void): Promise<void> {
    return this.#host.clock.fixedStep.task(1, () => {
      try {
        work();
      } catch (thrown) {
        this.#host.failed(thrown);
      }
    });
  }

  #takeInputs(): RecordedInput[] {
    const inputs: RecordedInput[] = [];
    while (this.isDue) {
      const entry = unpackEntry(this.#actions.at(-1) as PackedEntry);
      if (!("input" in entry)) break;
      inputs.push(entry.input);
      this.#actions.pop();
    }
    return inputs;
  }

  #mustAdvance(): boolean {
    return this.#players.length > 0 && this.#advancedTo <= this.#host.clock.frames.count;
  }

  #play(inputs: RecordedInput[]): void {
    const { clock, scene, devices } = this.#host;
    const frame = clock.frames.count + 1;
    if (this.#mustAdvance()) for (const player of this.#players) player.advance();
    this.#advancedTo = frame;
    const events = inputs.map((input) => ({ ...input, frame }));
    const timeline = readTimeline({ version: TIMELINE_VERSION, absolute: true, events });
    const player = new Player({ clock, scene }, devices, timeline);
    player.advance();
    this.#players = [...this.#players, player].filter(({ isFinished }) => !isFinished);
  }
}
