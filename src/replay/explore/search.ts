/**
 * The search plays one run after another, each from the start or from a promising place, until the
 * run shows nothing new. It decides by frames and never by real time, so a seed always plays the same.
 */
import { LIMITS } from "../../protocol/limits.ts";
import * as bouts from "./bouts.ts";
import { CodeReached } from "./code-reached.ts";
import { stoppedByError, tryToRevive } from "./dead-loop.ts";
import { Dice } from "./dice.ts";
import type { Failure } from "./failure.ts";
import type { Keys } from "./keys.ts";
import type { Effect } from "./navigator.ts";
import { type Features, featuresOfView, Novelty } from "./novelty.ts";
import { Places } from "./places.ts";
import { Player, type Situation } from "./player.ts";
import type { Playthrough } from "./playthrough.ts";
import type { Screen } from "./result.ts";
import { Routes } from "./routes.ts";
import { withoutNumbers } from "./screen.ts";
import { cutScript, inputsOf, type Script, shifted } from "./script.ts";
import { shortcutsOf } from "./shortcuts.ts";
import { type Leg, scriptOf } from "./trail.ts";

export interface SearchHost {
  keys: Keys;
  frames: number;
  seed: number;
  /** Called after each bout with what has failed in it. False ends the search. */
  hear(run: Playthrough, failures: Failure[]): Promise<boolean>;
}

/** Effort is counted in frames. A look at the game and a page load take about as long as this many. */
const EFFORT = { look: 60, load: 4000 };
/** The shares of all effort that may go to playing on for minutes, and to reloads. */
const SHARES = { marathon: 0.3, reload: 0.14 };
/** The effort after which a run that shows nothing new is given up. Most are short, as those shrink fast. */
const PATIENCE = [6000, 6000, 12_000, 6000, 12_000, 24_000];
/** A game that fails at once each time must still use up a budget of frames. */
const LEAST_RUN = 600;
const MOST_ACTS = 2000;
const NOVEL = 0.3;
const MINUTE = 3600;

export class Search {
  readonly totals = { frames: 0, inputs: 0, runs: 0 };
  readonly screens: Screen[] = [];
  isDone = false;
  readonly #host: SearchHost;
  readonly #dice: Dice;
  readonly #player: Player;
  readonly #novelty = new Novelty();
  readonly #code = new CodeReached();
  readonly #routes = new Routes();
  readonly #places = new Places();
  readonly #spent = { all: 0, marathon: 0, reload: 0 };
  /** For each screen, how many have lasted to their end there. */
  readonly #marathons = new Map<string, number>();
  readonly #words = new Set<string>();
  /** For each screen, how often a look found that something had moved, less how often not. */
  readonly #liveliness = new Map<string, number>();
  #trail: Leg[] = [];
  #heard = 0;
  #novelAt = 0;
  #hasNewSave = false;
  #hasSaved = false;

  constructor(host: SearchHost) {
    this.#host = host;
    this.#dice = new Dice(host.seed);
    this.#player = new Player(this.#dice, host.keys, this.#routes);
  }

  /** Plays one run, in a game that has just started. */
  async play(run: Playthrough): Promise<void> {
    const patience = PATIENCE[this.totals.runs++ % PATIENCE.length] as number;
    [this.#trail, this.#heard, this.#hasSaved] = [[], 0, false];
    this.#spent.all += EFFORT.load;
    await this.#goBack(run, this.#places.choose(this.#dice));
    this.#novelAt = this.#spent.all;
    const isStale = (): boolean => this.#spent.all - this.#novelAt > patience;
    for (let acts = 0, stops = 0; !run.isOver && !this.isDone && acts < MOST_ACTS; ) {
      stops = run.report.stoppedOn === undefined ? 0 : stops + 1;
      if (stops > 0 && stoppedByError(run)) return;
      if (stops === 4) await this.#revive(run);
      else if (this.#wantsReload(isStale())) await this.#reload(run, patience);
      else if (isStale()) return;
      else if (this.#wantsMarathon(run)) await this.#marathon(run);
      else acts += await this.#bout(run);
    }
  }

  /** What the present run has played as far as `time`, and shorter scripts that may end alike. */
  waysTo(time: number): { script: Script; shortcuts: Script[] } {
    const script = cutScript(scriptOf(this.#trail), time);
    return { script, shortcuts: shortcutsOf(this.#trail, time, this.#routes) };
  }

  async #goBack(run: Playthrough, trail: Leg[]): Promise<void> {
    const { acts, end } = scriptOf(trail);
    if (end < this.#host.frames - this.totals.frames) {
      this.#trail = trail;
      run.schedule(acts);
      while (run.time < end && !run.isOver)
        await run.playTo(Math.min(end, run.time + MINUTE), true);
      this.totals.frames += run.time;
      this.#spent.all += run.time + run.load * EFFORT.load;
    }
    await this.#notice(run);
  }

  async #bout(run: Playthrough): Promise<number> {
    const choice = this.#player.next(this.#situation(run));
    const { from, to, novelty, effect } = await this.#leg(run, choice.script);
    const isDeadEnd = run.isOver || stoppedByError(run);
    this.#player.learn(choice, { from, to, isNew: novelty >= 1, isDeadEnd, effect });
    return choice.script.acts.length;
  }

  #wantsReload(isStale: boolean): boolean {
    if (this.#spent.reload + EFFORT.load / 2 > this.#spent.all * SHARES.reload) return false;
    if (isStale) return this.#dice.chance(this.#hasSaved ? 0.8 : 0.15);
    return this.#hasNewSave && this.#hasSaved && this.#dice.chance(0.1);
  }

  async #reload(run: Playthrough, patience: number): Promise<void> {
    await this.#leg(run, bouts.reload());
    this.#spent.reload += EFFORT.load;
    this.#spent.all += EFFORT.load;
    this.#novelAt = this.#spent.all - patience + Math.min(patience, 6000);
    [this.#hasSaved, this.#hasNewSave] = [false, false];
  }

  #wantsMarathon(run: Playthrough): boolean {
    const { all, marathon } = this.#spent;
    const isUntouched = this.#isUntouched(run);
    // What is quick to find comes first, and is the quicker to shrink for it.
    if (marathon + EFFORT.load > all * SHARES.marathon * (isUntouched ? 1 : 0.5)) return false;
    const chance = !this.#situation(run).isLive ? 0.002 : isUntouched ? 1 : 0.05;
    return this.#dice.chance(chance / (1 + (this.#marathons.get(run.view.id) ?? 0)) ** 3);
  }

  /** A wait lasts best, and shrinks at once, on a screen where this run has done nothing yet. */
  #isUntouched({ view }: Playthrough): boolean {
    return !this.#trail.some(({ from, acts }) => from === view.id && acts.length > 0);
  }

  /** Waits or plays for minutes, for as long as the game stays on this screen. */
  async #marathon(run: Playthrough): Promise<void> {
    const situation = this.#situation(run);
    const { id, buttons } = situation.view;
    const isIdle = !situation.isLive || this.#dice.chance(this.#isUntouched(run) ? 0.9 : 0.4);
    // Each is just past a round number of minutes. The longest is for where a shorter one has lasted.
    const lasted = this.#marathons.get(id) ?? 0;
    const end = run.time + (lasted > 1 ? 10.2 : situation.isLive ? 5.2 : 3.2) * MINUTE;
    const names = new Set(buttons.map(({ name }) => withoutNumbers(name)));
    const hasLeft = (): boolean =>
      run.view.buttons.some(
        ({ name, isGuess }) => !isGuess && /^\p{L}[\p{L} ]+$/u.test(name) && !names.has(name),
      );
    for (let still = 0; run.time < end && still < 2 && !run.isOver && !this.isDone; ) {
      const [before, { motion }] = [run.time, run.report];
      await this.#leg(run, isIdle ? bouts.bout([], 600) : this.#player.playOn(situation));
      this.#spent.marathon += run.time - before;
      this.#novelAt = Math.min(this.#spent.all, this.#novelAt + run.time - before);
      still = situation.isLive && (motion === run.report.motion || hasLeft()) ? still + 1 : 0;
      if (run.report.stoppedOn !== undefined) return;
    }
    if (run.time >= end) this.#marathons.set(id, lasted + 1);
  }

  async #revive(run: Playthrough): Promise<void> {
    const [from, before] = [run.view.id, run.time];
    const script = await tryToRevive(run, this.#host.keys.all);
    this.#trail.push({ ...script, from, to: run.view.id, saved: false });
    this.totals.frames += run.time - before;
    this.#spent.all += run.time - before;
    await this.#notice(run);
  }

  async #leg(run: Playthrough, bout: Script): Promise<Leg & { novelty: number; effect: Effect }> {
    const [before, from, { motion }, saves] = [run.time, run.view, run.report, savesOf(run)];
    const { acts, end } = shifted(
      cutScript(bout, Math.min(bout.end, this.#host.frames - this.totals.frames)),
      before,
    );
    run.schedule(acts);
    await run.playTo(end, true);
    const own = run.hasReloaded
      ? [{ type: "reload", byGame: true, at: end, frames: 0 } as const]
      : [];
    const leg = {
      acts: [...acts, ...own],
      end,
      from: from.id,
      to: run.view.id,
      saved: savesOf(run) !== saves,
    };
    this.#trail.push(leg);
    this.totals.frames += end - before;
    this.totals.inputs += acts.length;
    const effort = end - before + EFFORT.look + own.length * EFFORT.load;
    this.#spent.all += effort;
    this.#places.spend(from.id, effort);
    this.#hasSaved ||= leg.saved;
    const counted = leg.saved || from.texts.join() !== run.view.texts.join();
    const moved = motion !== run.report.motion;
    const effect = leg.from !== leg.to ? "left" : moved ? "moved" : counted ? "counted" : "none";
    // A click changes a menu too. In play, not every key does something.
    if (effect !== "left" && acts.every(({ type }) => type === "key")) {
      const liveliness = this.#liveliness.get(from.id) ?? 0;
      this.#liveliness.set(from.id, liveliness + (effect === "none" ? -1 : 3));
    }
    return { ...leg, effect, novelty: await this.#notice(run) };
  }

  /** Takes in the state that the run has come to, and says how new it is. */
  async #notice(run: Playthrough): Promise<number> {
    const failures = run.failures.slice(this.#heard);
    this.#heard = run.failures.length;
    const goesOn = await this.#host.hear(run, failures);
    const spent = Math.max(this.totals.frames, (this.totals.runs - 1) * LEAST_RUN);
    this.isDone = !goesOn || spent >= this.#host.frames;
    if (run.isOver || stoppedByError(run)) return 0;
    // What was saved may go wrong on any screen, so each is new again after a reload.
    const reloaded: Features = run.load > 0 ? [[`reloaded ${run.view.id}`, ""]] : [];
    const features = [...run.report.features, ...reloaded];
    const saved = this.#novelty.add(features.filter(isSave));
    const shown = saved + this.#novelty.add([...features, ...featuresOfView(run.view)]);
    const novelty = Math.max(shown, Number(!this.isDone && (await this.#code.hasGrown(run))));
    this.#hasNewSave ||= saved > 0;
    if (novelty >= NOVEL) this.#novelAt = this.#spent.all;
    if (novelty >= NOVEL && this.#trail.length > 0) this.#places.add(this.#trail, novelty);
    await this.#keepScreen(run);
    return novelty;
  }

  /** A view is a new screen if much of what it says has not been said before. */
  async #keepScreen(run: Playthrough): Promise<void> {
    const { texts, id } = run.view;
    const words = id.split("\n");
    const unknown = words.filter((word) => !this.#words.has(word));
    if (
      unknown.length < Math.min(2, words.length / 3) ||
      this.screens.length >= LIMITS.explore.screens
    )
      return;
    for (const word of unknown) this.#words.add(word);
    const screen: Screen = { texts, inputs: inputsOf(scriptOf(this.#trail)).length };
    this.screens.push(screen);
    screen.picture = await run.thumbnail();
  }

  #situation({ view, load }: Playthrough): Situation {
    return { view, isLive: (this.#liveliness.get(view.id) ?? 0) > 0, isReloaded: load > 0 };
  }
}

function isSave([name]: [string, string]): boolean {
  return name.startsWith("saved ");
}

function savesOf({ report }: Playthrough): string {
  return report.features.filter(isSave).join();
}
