import { LIMITS } from "../../protocol/limits.ts";
import { endOf, type Recording } from "../../protocol/recording.ts";
import { tryToRevive } from "./dead-loop.ts";
import { type Failure, identityOf, isReportedLate } from "./failure.ts";
import type { Keys } from "./keys.ts";
import type { Playthrough } from "./playthrough.ts";
import type { Finding, Thumbnail } from "./result.ts";
import type { Runs } from "./runs.ts";
import { cutScript, describeAct, inputsOf, type Script } from "./script.ts";
import { shrink } from "./shrink.ts";

/** One time that the failure happened. */
export interface Sighting {
  failure: Failure;
  script: Script;
  recording: Recording;
}

/** With fewer acts a failure may come a little later. */
const TAIL_FRAMES = 240;
const FRAMES_PER_LOOK = 300;
const MOST_ATTEMPTS = 400;
/** Frames before the failure, beside those of the last inputs. */
const FILMED_BEFORE = [30, 1];
const FILMED_INPUTS = 4;

/** One failure, from when it is first seen until it is a finding. */
export class Case {
  readonly #runs: Runs;
  readonly #keys: Keys;
  readonly #first: Sighting;
  readonly #foundAfterMs: number;
  #best: Sighting;
  #shrunk = false;
  #reproduced = false;
  #filmstrip: Thumbnail[] = [];
  /** About what a replay will take: a guess at first, then the time of the latest attempt that failed. */
  replayMs = 0;
  /** Added to the message. */
  note = "";

  constructor(runs: Runs, keys: Keys, first: Sighting, foundAfterMs: number) {
    this.#runs = runs;
    this.#keys = keys;
    this.#first = first;
    this.#best = first;
    this.#foundAfterMs = foundAfterMs;
  }

  get failure(): Failure {
    return this.#best.failure;
  }

  get finding(): Finding {
    const {
      failure: { time: _, ...failure },
      script,
      recording,
    } = this.#best;
    const inputs = inputsOf(script);
    return {
      ...failure,
      message: failure.message + this.note,
      inputs: inputs.length,
      steps: inputs.map((act, index) => {
        const wait = act.at - (inputs[index - 1]?.at ?? 0);
        return `${wait > 0 ? `after ${wait} frame${wait > 1 ? "s" : ""}, ` : ""}${describeAct(act)}`;
      }),
      recording,
      reproduced: this.#reproduced,
      shrunk: this.#shrunk,
      foundAfterMs: this.#foundAfterMs,
      filmstrip: this.#filmstrip,
    };
  }

  /** `inTurn` lets each attempt wait for its turn. The signal ends it, with the shortest so far kept. */
  async shrink(
    shortcuts: Script[],
    signal: AbortSignal,
    inTurn: <Result>(work: () => Promise<Result>) => Promise<Result>,
  ): Promise<void> {
    let attempts = 0;
    const attempt = async (script: Script, exactFrom?: number): Promise<Script | undefined> =>
      ++attempts > MOST_ATTEMPTS
        ? undefined
        : inTurn(() => this.#attempt(script, signal, exactFrom));
    await shrink(this.#best.script, attempt, shortcuts);
    const { script, failure } = this.#best;
    const isLate = isReportedLate(failure) || (failure.kind === "nan" && !failure.stack);
    if (isLate && script.end > 0) {
      const lastAct = script.acts.at(-1)?.at ?? 0;
      await attempt(script, Math.max(lastAct, script.end - FRAMES_PER_LOOK));
    }
    this.#shrunk = attempts <= MOST_ATTEMPTS;
  }

  /** Plays the recording as a user would, and films it. If the shortest does not fail, the first is tried. */
  async confirm(): Promise<void> {
    for (const sighting of new Set([this.#best, this.#first])) {
      const run = await this.#runs.open(sighting.failure.kind === "hang");
      try {
        const filmstrip: Thumbnail[] = [];
        const film = async (): Promise<void> => {
          const picture = await run.thumbnail();
          if (picture && picture.frame !== filmstrip.at(-1)?.frame) filmstrip.push(picture);
        };
        await run.start(sighting.recording, framesToFilm(sighting), film);
        const again = await this.#recurrence(run);
        if (again || sighting === this.#best) this.#filmstrip = filmstrip;
        this.#reproduced = again !== undefined;
        if (!again) continue;
        this.#shrunk &&= sighting === this.#best;
        this.#best = { ...sighting, failure: { ...sighting.failure, stack: again.stack } };
        return;
      } finally {
        void run.tab.close();
      }
    }
  }

  async #attempt(
    script: Script,
    signal: AbortSignal,
    exactFrom = Infinity,
  ): Promise<Script | undefined> {
    signal.throwIfAborted();
    const began = performance.now();
    // The last replay waits as long as the search did.
    const hangMs = this.failure.kind === "hang" ? LIMITS.stallMs : LIMITS.explore.hangMs;
    return this.#runs.use({ signal, hangMs }, async (run) => {
      // An attempt is over sooner than a page loads.
      this.#runs.prepare(2);
      const end = script.end + TAIL_FRAMES;
      const looks = this.failure.kind === "nan" || this.failure.kind === "dead_loop";
      run.schedule(script.acts);
      do {
        const stops = [
          run.time + FRAMES_PER_LOOK,
          Math.max(exactFrom, run.time + 1),
          script.end,
          end,
        ];
        await run.playTo(Math.min(...stops.filter((stop) => stop > run.time)), looks);
      } while (run.time < end && !run.isOver && !this.#sought(run));
      const failure = await this.#recurrence(run);
      if (!failure) return undefined;
      const recording = await run.recordingOf(failure);
      this.#best = { failure, recording, script: cutScript(script, failure.time) };
      this.#reproduced = true;
      this.replayMs = performance.now() - began;
      return this.#best.script;
    });
  }

  async #recurrence(run: Playthrough): Promise<Failure | undefined> {
    if (this.failure.kind === "dead_loop") await tryToRevive(run, this.#keys.all);
    return this.#sought(run);
  }

  #sought({ failures }: Playthrough): Failure | undefined {
    return failures.find((failure) => identityOf(failure) === identityOf(this.failure));
  }
}

/** The frames just before the last inputs, and before the failure. */
function framesToFilm({ failure, script, recording }: Sighting): number[] {
  const inLastLoad = script.acts.slice(
    script.acts.findLastIndex(({ type }) => type === "reload") + 1,
  );
  const before = [
    ...inLastLoad.slice(-FILMED_INPUTS).map(({ at }) => failure.time - at),
    ...FILMED_BEFORE,
  ];
  const end = endOf(recording).frame - (failure.kind === "hang" ? 1 : 0);
  return [...new Set(before.map((frames) => end - frames))]
    .filter((frame) => frame > 0)
    .sort((a, b) => a - b);
}
