/**
 * The search goes on while what it has found is shrunk beside it. Nothing flows back from the shrinker,
 * so how the two share the time does not change what the search plays.
 */
import { CommandError } from "../../protocol/command-error.ts";
import { everyPartOf, type WireCondition } from "../../protocol/commands/condition.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Recording } from "../../protocol/recording.ts";
import type { Uncontrolled } from "../../protocol/status.ts";
import { Case } from "./case.ts";
import { tryToRevive } from "./dead-loop.ts";
import type { Failure } from "./failure.ts";
import { Keys } from "./keys.ts";
import { type CheckedOptions, overtimeMs } from "./options.ts";
import type { Playthrough } from "./playthrough.ts";
import type { ExploreResult, ExploreTotals } from "./result.ts";
import { Runs } from "./runs.ts";
import type { Script } from "./script.ts";
import { Search } from "./search.ts";
import type { OpenTab } from "./tab.ts";
import { Triage } from "./triage.ts";

const PROGRESS_MS = 250;
/** Shrinking ends this long before overtime does, and one attempt's length, for the last replay. */
const FILMING_MS = 5000;

export class Exploration {
  readonly #options: CheckedOptions;
  readonly #began = performance.now();
  /** Ends the search, and the second all that is left. */
  readonly #timeUp = new AbortController();
  readonly #overtimeUp = new AbortController();
  readonly #runs: Runs;
  readonly #keys = new Keys();
  readonly #search: Search;
  readonly #cases: Case[] = [];
  readonly #triage: Triage;
  /** The cases that are not done yet, each with what ends its shrinking. */
  readonly #open = new Map<Case, { done: Promise<void>; shrinking: AbortController }>();
  readonly #uncontrolled = new Map<string, Uncontrolled>();
  /** For each `never` condition, why it has never been read. */
  #unread: (string | null)[] | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #fault: { thrown: unknown } | undefined;
  #isSearching = true;
  #starts = true;
  #trouble: string | undefined;

  constructor(openTab: OpenTab, options: CheckedOptions, from: Recording | undefined) {
    const { never, frames, seed } = options;
    this.#options = options;
    this.#triage = new Triage(options.ignore);
    this.#runs = new Runs(openTab, { never, signal: this.#overtimeUp.signal }, from);
    const hear = this.#hear.bind(this);
    this.#search = new Search({ keys: this.#keys, frames, seed, hear });
  }

  async run(): Promise<Omit<ExploreResult, "url" | "blocked">> {
    const { signal, seed, maxFindings } = this.#options;
    const tick = (): void => this.#guarded(() => this.#tick());
    const timer = setInterval(tick, PROGRESS_MS);
    signal?.addEventListener("abort", tick);
    tick();
    await this.#searchAll().catch((thrown: unknown) => this.#stopFor(thrown));
    this.#isSearching = false;
    const budget = this.#search.isDone ? "frames" : "seconds";
    const isFull = this.#cases.length >= maxFindings;
    const stopped = !this.#starts ? "startFailed" : isFull ? "maxFindings" : budget;
    await Promise.all([...this.#open.values()].map(({ done }) => done));
    clearInterval(timer);
    signal?.removeEventListener("abort", tick);
    this.#overtimeUp.abort();
    if (this.#fault && this.#cases.length === 0) throw this.#fault.thrown;
    return {
      seed,
      stopped: signal?.aborted || this.#fault ? "aborted" : stopped,
      findings: this.#cases.map(({ finding }) => finding),
      screens: this.#search.screens,
      totals: this.#totals(),
      uncontrolled: [...this.#uncontrolled.values()],
      warnings: this.#warnings(),
    };
  }

  async #searchAll(): Promise<void> {
    const { frames, signal } = this.#options;
    while (this.#starts && !this.#search.isDone) {
      // Only the first hang is reported, so later ones need not be made sure of.
      const hangMs = this.#triage.hasSeen("hang") ? LIMITS.stallMs : LIMITS.explore.hangMs;
      const playing = this.#runs.use({ signal: this.#timeUp.signal, hangMs }, async (run) => {
        if (this.#search.totals.runs === 0) {
          this.#starts = !run.isOver || frames === 0;
          this.#refuseMisspelt(run);
          this.#keys.readCode(await run.tab.scripts());
        }
        if (frames === 0) await tryToRevive(run, this.#keys.all);
        else if (this.#starts) this.#runs.prepare();
        await this.#search.play(run);
        for (const use of (await run.tab.game.status()).uncontrolled ?? [])
          if (!this.#uncontrolled.has(use.source)) this.#uncontrolled.set(use.source, use);
      });
      await playing.catch((thrown: unknown) => {
        if (!this.#timeUp.signal.aborted) throw thrown;
      });
      if (!this.#timeUp.signal.aborted) continue;
      if (this.#search.totals.runs > 0 || signal?.aborted) return;
      const message = `The game had not started when the ${this.#options.seconds} s were up. Give it more seconds, or look at it with "sameframe check".`;
      throw new CommandError("timeout", message);
    }
  }

  /** What a condition reads may come later, but not if the game has a name that is nearly the same. */
  #refuseMisspelt({ report }: Playthrough): void {
    const isPath = (condition: WireCondition): boolean =>
      everyPartOf(condition).every(
        (part) => !("target" in part.condition || "findType" in part.condition),
      );
    const index = this.#options.never.findIndex(
      (condition, at) => isPath(condition) && report.unread[at]?.includes("Did you mean"),
    );
    if (index < 0) return;
    const message = `never[${index}]: ${report.unread[index]} If it comes later in the game, write the condition as an expression.`;
    throw new CommandError("invalid_parameters", message);
  }

  async #hear(run: Playthrough, failures: Failure[]): Promise<boolean> {
    const { maxFindings } = this.#options;
    if (run.trouble) this.#trouble ??= `A run was given up: ${run.trouble}`;
    if (!run.isOver)
      this.#unread = run.report.unread.map((reason, index) =>
        this.#unread?.[index] === null ? null : reason,
      );
    const room = maxFindings - this.#cases.length;
    for (const { failure, note } of this.#triage.sift(failures).slice(0, room)) {
      const { script, shortcuts } = this.#search.waysTo(failure.time);
      const sighting = { failure, script, recording: await run.recordingOf(failure) };
      const { elapsedMs, frames } = this.#totals();
      const found = new Case(this.#runs, this.#keys, sighting, elapsedMs);
      found.note = note;
      // In a slow game no attempt may end in time, and the last replay must still have its share.
      found.replayMs = elapsedMs * Math.min(1, failure.time / Math.max(1, frames));
      this.#cases.push(found);
      const shrinking = new AbortController();
      this.#open.set(found, { shrinking, done: this.#settle(found, shortcuts, shrinking.signal) });
    }
    return this.#cases.length < maxFindings;
  }

  async #settle(found: Case, shortcuts: Script[], signal: AbortSignal): Promise<void> {
    const inTurn = <Result>(work: () => Promise<Result>): Promise<Result> => {
      const result = this.#turn.then(work);
      this.#turn = result.catch(() => {});
      return result;
    };
    try {
      await found.shrink(shortcuts, signal, inTurn).catch((thrown: unknown) => {
        if (!signal.aborted) throw thrown;
      });
      await inTurn(() => {
        this.#overtimeUp.signal.throwIfAborted();
        return found.confirm();
      });
    } catch (thrown) {
      if (!this.#overtimeUp.signal.aborted) this.#stopFor(thrown);
    } finally {
      this.#open.delete(found);
    }
  }

  #tick(): void {
    const { seconds, signal, onProgress } = this.#options;
    const totals = this.#totals();
    const leftMs = signal?.aborted || this.#fault ? -Infinity : seconds * 1000 - totals.elapsedMs;
    if (leftMs <= 0) this.#timeUp.abort();
    const overtimeLeftMs = leftMs + overtimeMs(seconds);
    if (overtimeLeftMs <= 0) this.#overtimeUp.abort();
    const replaysMs = [...this.#open.keys()].reduce((sum, { replayMs }) => sum + replayMs, 0);
    if (overtimeLeftMs <= replaysMs + FILMING_MS)
      for (const { shrinking } of this.#open.values()) shrinking.abort();
    if (leftMs === -Infinity) return;
    onProgress?.({
      ...totals,
      phase: this.#isSearching ? "exploring" : "shrinking",
      screens: this.#search.screens.length,
      findings: this.#cases.map(({ failure: { kind, message } }) => ({
        kind,
        message,
      })),
    });
  }

  #guarded(work: () => void): void {
    try {
      work();
    } catch (thrown) {
      this.#stopFor(thrown);
    }
  }

  /** What has been found is kept, even if the browser or the game's server has gone. */
  #stopFor(thrown: unknown): void {
    this.#fault ??= { thrown };
    this.#tick();
  }

  #totals(): ExploreTotals {
    const { frames } = this.#search.totals;
    const elapsedMs = Math.round(performance.now() - this.#began);
    return { elapsedMs, ...this.#search.totals, playedSeconds: Math.round(frames / 60) };
  }

  #warnings(): string[] {
    const unread = (this.#unread ?? []).flatMap((reason, index) =>
      reason === null
        ? []
        : `never[${index}] could not be read on any frame, so it was not checked. ${reason}`,
    );
    return [
      ...(this.#fault ? [`It ended early: ${this.#fault.thrown}`] : []),
      ...(this.#trouble ? [this.#trouble] : []),
      ...unread,
      ...this.#triage.warnings,
    ];
  }
}
