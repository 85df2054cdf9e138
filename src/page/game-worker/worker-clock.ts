import { FixedStep } from "../clock/fixed-step.ts";
import { Frames } from "../clock/frames.ts";
import { InstalledSources } from "../clock/installed-sources.ts";
import { Loads } from "../clock/loads.ts";
import { rest } from "../clock/rest.ts";
import type { SourceHost } from "../clock/source.ts";
import { ROUNDING_MS, type Run, type WorkerSetup } from "../clock/sources/workers/wire.ts";
import { Timers } from "../clock/timers.ts";
import { realNow } from "../platform/natives.ts";
import type { Outbox } from "./outbox.ts";
import type { Pictures } from "./pictures.ts";
import { installSources } from "./sources.ts";
import { UnseenWork } from "./unseen-work.ts";
import { WorkerTime } from "./worker-time.ts";

/** How often in each `loadTimeout` a waiting worker tells the page that it is not stuck. */
const SIGNS_OF_LIFE = 4;

/** The page's timers, frames and loads once more, for a worker. They move only on the page's orders. */
export class WorkerClock {
  readonly #outbox: Outbox;
  readonly #pictures: Pictures;
  readonly #time = new WorkerTime(false);
  readonly #frames = new Frames();
  readonly #timers = new Timers(this.#time);
  readonly #sources = new InstalledSources();
  readonly #step: FixedStep;
  readonly #unseen: UnseenWork;
  readonly #timeoutMs: number;
  /** The work that is in line, of which the first is running. */
  readonly #line: (() => Promise<void>)[] = [];
  /** How many of those will end with a `Done`. */
  #openRuns = 0;
  /** Until the first `Run`, whose messages come before anything that the script has begun to load. */
  #held: Promise<void> | undefined;
  #release = (): void => {};
  /** Set once things reach the worker past the page. They must find its time up to date. */
  #wantsEveryFrame = false;
  /** How far its time has got ahead of the page's, by watching the clock as it works. */
  #lead = 0;

  constructor(
    { seed, dateOrigin, loadTimeoutMs }: WorkerSetup,
    outbox: Outbox,
    pictures: Pictures,
  ) {
    const [time, frames, timers, sources] = [this.#time, this.#frames, this.#timers, this.#sources];
    this.#outbox = outbox;
    this.#pictures = pictures;
    this.#timeoutMs = loadTimeoutMs;
    this.#held = new Promise((resolve) => {
      this.#release = resolve;
    });
    time.dateOrigin = dateOrigin;
    this.#step = new FixedStep({ frames, time, timers, sources, sharesTasks: false });
    // The page says how far time moves.
    this.#step.fixedDeltaTime = 0;
    const loads = new Loads({
      timeoutMs: loadTimeoutMs,
      held: () => this.#held,
      onGivenUp: (label) => this.#report("load", `gave up ${label}, which took too long`),
    });
    sources.all.push({ waitsFor: () => loads.waitsFor() });
    const uncontrolled: SourceHost["uncontrolled"] = (source, detail) =>
      this.#report(source, detail);
    const host = { repeatable: true, seed, time, frames, timers, loads, uncontrolled };
    sources.all.push(...installSources(host, outbox));
    this.#unseen = new UnseenWork(loadTimeoutMs);

    time.wentReal.on(() => this.#report("worker", "works for a length of real time"));
    outbox.gameSent.on(() => this.#unseen.noteAnswer());
    for (const signal of [outbox.gameSent, frames.requested, timers.armed])
      signal.on(() => this.#noteActivity());
  }

  run(order: Run, messages: MessageEvent[]): void {
    if (messages.some(({ ports }) => ports.length > 0)) this.#wantsEveryFrame = true;
    this.#runInTurn(true, async () => {
      const now = order.now + this.#lead;
      this.#pictures.beginRun(order.frame);
      await this.#unseen.ignore(this.#moveTo({ ...order, now }, messages));
      const ahead = this.#time.now() - now;
      if (ahead > 2 * ROUNDING_MS && !order.flows) this.#lead += ahead;
      await this.#pictures.endRun();
    });
  }

  /** Runs `work` once all earlier work is done. */
  inTurn(work: () => Promise<void>): void {
    if (this.#line.push(work) === 1) void this.#workOffLine();
  }

  #runInTurn(asked: boolean, work: () => Promise<void>): void {
    this.#openRuns++;
    this.inTurn(async () => {
      await this.#unseen.ignore(work());
      this.#openRuns--;
      this.#outbox.send({ kind: "done", asked, due: this.#due() });
    });
  }

  async #workOffLine(): Promise<void> {
    const sayAlive = (): void => this.#outbox.send({ kind: "alive" });
    const signs = setInterval(sayAlive, this.#timeoutMs / SIGNS_OF_LIFE);
    for (; this.#line[0]; this.#line.shift()) await this.#unseen.ignore(this.#line[0]());
    clearInterval(signs);
  }

  async #moveTo({ now, isFrame, flows }: Run, messages: MessageEvent[]): Promise<void> {
    const [time, step] = [this.#time, this.#step];
    this.#unseen.expectAnswers(messages.length, this.#held !== undefined);
    if (now > time.now()) await step.runTimers(now + ROUNDING_MS);
    time.advanceTo(now);
    if (flows) {
      time.flow();
      this.#timers.setFlowing(true);
    }
    this.#held = undefined;
    this.#release();
    await step.task(messages.length, (index) => dispatchEvent(messages[index] as Event));
    if (isFrame) {
      this.#frames.stamp = now;
      await step.run();
    }
    const since = realNow();
    for (;;) {
      await step.runTimers(now + ROUNDING_MS);
      // The next order may be what the game's code waits for. If it is not, that order waits instead.
      if (this.#openRuns > 1) return;
      if (this.#hasDue() || !this.#unseen.mayAnswer(realNow() - since)) break;
      await rest();
      await step.quiet();
    }
    await step.quiet();
    this.#unseen.forget();
  }

  #wantsFrame(): boolean {
    return this.#frames.turnsNeeded > 1 || this.#sources.anyActive;
  }

  #hasDue(): boolean {
    return this.#timers.any || this.#wantsFrame();
  }

  #due(): number {
    return this.#wantsEveryFrame || this.#wantsFrame() ? 0 : this.#timers.nextDue - this.#lead;
  }

  /** The game's code has run. If no order made it run, the page has to hear of that too. */
  #noteActivity(): void {
    if (this.#openRuns > 0 || this.#held) return;
    this.#report("worker", "acted on something that runs on real time, such as an import()");
    this.#runInTurn(false, () => this.#step.settle());
  }

  #report(source: string, detail: string): void {
    this.#wantsEveryFrame = true;
    if (this.#sources.noteUncontrolled({ source, detail, frame: 0 }))
      this.#outbox.send({ kind: "uncontrolled", source, detail });
  }
}
