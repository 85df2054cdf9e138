import { untilReady } from "../../client/ready.ts";
import { isCommandError } from "../../protocol/command-error.ts";
import type { WireCondition } from "../../protocol/commands/condition.ts";
import type { MonitorReport } from "../../protocol/commands/monitor.ts";
import { TIMELINE_VERSION, type TimelineEvent } from "../../protocol/input/timeline.ts";
import { LIMITS } from "../../protocol/limits.ts";
import {
  cutRecording,
  endOf,
  entriesOf,
  type Recording,
  withEntries,
} from "../../protocol/recording.ts";
import { sleep } from "../../util/sleep.ts";
import { type Failure, isReportedLate, mayComeOfBlocking } from "./failure.ts";
import type { Thumbnail } from "./result.ts";
import { type View, viewOf } from "./screen.ts";
import { type Act, type Step, stepsOf } from "./script.ts";
import type { Tab } from "./tab.ts";
import { PageLost, watched } from "./watchdog.ts";

export interface Rules {
  never: WireCondition[];
  signal: AbortSignal;
  hangMs: number;
}

/** A game may rightly be busy for a while as it loads. */
const START_HANG_MS = 15_000;
const START_LOOK_MS = 2500;
/** Frames after which a game that is not ready makes no progress by running more. */
const START_FRAMES = 600;
const THUMBNAIL_SIDE = 320;
const BLIND = { width: 0, height: 0, texts: [], pressable: [], dom: [] };

/** One run of the game in one tab. It plays acts, and gathers what fails. */
export class Playthrough {
  readonly tab: Tab;
  rules: Rules;
  /** Frames of the script that have run. */
  time = 0;
  load = 0;
  /** All that has failed, oldest first. */
  readonly failures: Failure[] = [];
  /** Set when the page can play no more. */
  isOver = false;
  /** Set when it does not even answer. */
  isLost = false;
  /** Why it could not be played on, if that is no failure of the game's. Another run may fare better. */
  trouble: string | undefined;
  /** Whether the game reloaded itself during the last `playTo`, which then ended early. */
  hasReloaded = false;
  report: MonitorReport = {
    frame: 0,
    faults: [],
    features: [],
    motion: 0,
    size: BLIND,
    unread: [],
  };
  view: View = viewOf(BLIND);
  #steps: Step[] = [];
  /** The page's frame, less the script's time. */
  #offset = 0;
  #loadedAt = 0;
  #coveredLoad: number | undefined;

  constructor(tab: Tab, rules: Rules) {
    this.tab = tab;
    this.rules = rules;
  }

  /** `onStop` is called on each of `stops`, which are frames of the recording's last load. */
  start(from?: Recording, stops: number[] = [], onStop?: () => Promise<unknown>): Promise<void> {
    return this.#surviving(async () => {
      this.load = from ? endOf(from).load : 0;
      await this.#open(this.tab.load(from));
      if (!from || this.isOver) return;
      const end = endOf(from).frame;
      for (const frame of [...stops.filter((stop) => stop < end), end]) {
        if (frame > this.report.frame)
          await this.#watched(this.tab.game.seek(frame, { check: false }));
        this.#offset = Math.max(frame, this.report.frame);
        await this.#read();
        await onStop?.();
      }
    });
  }

  /** Their times are the script's, and none is before the present. */
  schedule(acts: readonly Act[]): void {
    this.#steps = [...this.#steps, ...stepsOf(acts)].sort((a, b) => a.at - b.at);
  }

  /** With `look`, it also brings `view` up to date. */
  playTo(time: number, look = false): Promise<void> {
    this.hasReloaded = false;
    return this.#surviving(async () => {
      do {
        const reload = this.#steps.find((step) => "type" in step && step.at <= time);
        await this.#playEvents(reload?.at ?? time, look && !reload);
        if (!reload || this.hasReloaded) break;
        this.#steps.splice(this.#steps.indexOf(reload), 1);
        if (!("byGame" in reload)) await this.#reopen(this.tab.game.reload());
      } while (!this.isOver);
    }).catch((thrown: unknown) => {
      if (!isCommandError(thrown)) throw thrown;
      [this.isOver, this.isLost, this.trouble] = [true, true, thrown.message];
    });
  }

  get isCovered(): boolean {
    return this.#coveredLoad === this.load;
  }

  /**
   * The game's functions that have run lately. The first call of a page load only begins to look, since
   * what runs while files arrive may depend on their order.
   */
  async functionsRun(): Promise<string[]> {
    const { coverage } = this.tab;
    let names: string[] = [];
    await this.#surviving(async () => {
      const sample = this.isCovered ? coverage.take() : coverage.start();
      this.#coveredLoad = this.load;
      // The game may be going to another page.
      names = (await this.#watched(sample.catch(() => {}))) ?? [];
    });
    return names;
  }

  /** The run as far as a failure. */
  async recordingOf({ kind, frame, load }: Failure): Promise<Recording> {
    const recording = await this.tab.game.recording();
    if (kind !== "hang" && kind !== "crash") return cutRecording(recording, frame, load);
    // A timer or a listener that hangs does so before its frame is counted.
    return withEntries(recording, entriesOf(recording), { end: frame + 1 });
  }

  /** Undefined if the game cannot be captured now. */
  async thumbnail(): Promise<Thumbnail | undefined> {
    if (this.isOver) return undefined;
    const source = this.view.hasDom ? "screen" : "camera";
    const capture = this.tab.game.capture({ source, max_resolution: THUMBNAIL_SIDE });
    const image = await this.#watched(
      capture.catch(() => undefined),
      Infinity,
    );
    if (!image?.base64) return undefined;
    const { frame, width, height, base64 } = image;
    return { load: this.load, frame, width, height, base64 };
  }

  fail(failure: Omit<Failure, "time" | "load">): void {
    if (this.tab.isCutOff && mayComeOfBlocking(failure)) return;
    const time = Math.max(this.#loadedAt, failure.frame - this.#offset);
    this.failures.push({ ...failure, load: this.load, time });
  }

  async #playEvents(time: number, look: boolean): Promise<void> {
    const isDue = (step: Step): boolean => "event" in step && step.at < time;
    const due = this.#steps.filter(isDue);
    this.#steps = this.#steps.filter((step) => !isDue(step));
    const events = due.map((step) => ({
      ...("event" in step && step.event),
      frame: this.#offset + step.at + 1,
    }));
    try {
      if (time > this.time) await this.#deliver(events, this.#offset + time);
      this.time = Math.max(this.time, time);
      await this.#read(look);
      // The game may also reload between two calls.
      if (!this.report.isFirst) return;
    } catch (thrown) {
      if (!isCommandError(thrown) || thrown.errorCode !== "page_reloaded") throw thrown;
    }
    // What was meant for the old page is dropped.
    const next = this.#steps.findIndex((step) => "type" in step);
    this.time = this.#steps[next]?.at ?? time;
    this.#steps = next < 0 ? [] : this.#steps.slice(next + 1);
    this.hasReloaded = true;
    await this.#reopen(untilReady(this.tab.game, LIMITS.readyTimeoutMs, ["no_page"]));
  }

  async #deliver(events: TimelineEvent[], end: number): Promise<void> {
    const timeline = { version: TIMELINE_VERSION, absolute: true, end, events } as const;
    try {
      await this.#watched(this.tab.game.call("play_input", { timeline }));
    } catch (thrown) {
      // Without an earlier act, the page may be smaller, or lack the element that a point was on.
      if (!isCommandError(thrown) || thrown.errorCode !== "off_canvas") throw thrown;
      const { entry } = thrown.details as { entry: string };
      await this.#deliver(
        events.filter((_, index) => entry !== `events[${index}]`),
        end,
      );
    }
  }

  async #reopen(ready: Promise<unknown>): Promise<void> {
    this.load++;
    await this.#open(ready);
  }

  async #open(ready: Promise<unknown>): Promise<void> {
    [this.#loadedAt, this.#offset] = [this.time, Infinity];
    let isLoading = true;
    const loaded = ready.catch((thrown: unknown) => {
      if (!isCommandError(thrown) || thrown.errorCode !== "start_failed") throw thrown;
      this.fail({ kind: "error", message: thrown.message, frame: 0 });
      this.isOver = true;
    });
    await this.#watched(
      Promise.race([loaded, this.#giveUpIfStuck(() => isLoading)]),
      START_HANG_MS,
    ).finally(() => {
      isLoading = false;
    });
    if (this.isOver) return;
    await this.#read(true, this.rules.never);
    this.#offset = this.report.frame - this.time;
  }

  /** A game that has failed as it loaded, and then gets no further, will never be ready. */
  async #giveUpIfStuck(isLoading: () => boolean): Promise<void> {
    const [{ game }, known] = [this.tab, this.failures.length];
    let before = "";
    for (await sleep(START_LOOK_MS); isLoading(); await sleep(START_LOOK_MS)) {
      const reply = await game.exec("monitor_game", {});
      if (reply.success) this.#hear(reply.result as MonitorReport);
      const { pending = [], frame = 0 } = await game.status();
      const state = `${pending} ${Math.min(frame, START_FRAMES)}`;
      // Whatever else is pending is a load, which may yet bring the game up.
      const isStuck = state === before && pending.length === 1 && this.failures.length > known;
      before = state;
      if (!isStuck || !isLoading()) continue;
      this.isOver = true;
      return;
    }
  }

  async #read(look = true, never?: WireCondition[]): Promise<void> {
    const { game } = this.tab;
    const [report, described] = await this.#watched(
      Promise.all([
        game.call("monitor_game", { never }),
        look ? game.exec("describe_scene", { limit: 60 }) : undefined,
      ]),
    );
    this.#hear(report);
    if (!described) return;
    // A canvas that cannot be read still has a size, and the DOM around it.
    const scene = described.success
      ? described.result
      : { ...BLIND, ...report.size, ...Object(described.details) };
    this.view = viewOf(scene);
    // On a game's first frame a counter may not have begun, and nobody sees that.
    const text = !report.isFirst && this.view.texts.find((shown) => /\bNaN\b/.test(shown));
    if (text && !this.failures.some(({ kind }) => kind === "nan"))
      this.fail({ kind: "nan", message: `A text shows NaN: ${text}`, frame: report.frame });
  }

  #hear(report: MonitorReport): void {
    this.report = report;
    const { frame, faults } = report;
    for (const { url, reason } of this.tab.takeFailedAssets())
      this.fail({ kind: "asset", message: `${url} failed to load: ${reason}.`, url, frame });
    for (const fault of faults) this.fail(isReportedLate(fault) ? { ...fault, frame } : fault);
  }

  #watched<Result>(work: Promise<Result>, hangMs = this.rules.hangMs): Promise<Result> {
    return watched(this.tab, work, { ...this.rules, hangMs });
  }

  async #surviving(work: () => Promise<void>): Promise<void> {
    try {
      if (!this.isOver) await work();
    } catch (thrown) {
      if (!(thrown instanceof PageLost)) throw thrown;
      const {
        kind,
        status: { frame = this.report.frame },
      } = thrown;
      const message =
        kind === "hang"
          ? "The game hangs: its main thread no longer answers. Look for an endless loop."
          : "The game's page crashed, perhaps out of memory.";
      [this.isOver, this.isLost] = [true, true];
      this.fail({ kind, message, frame, stack: await this.tab.stack() });
      (this.failures.at(-1) as Failure).time++;
    }
  }
}
