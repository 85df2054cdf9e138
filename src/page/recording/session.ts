import { withoutPasswords } from "../../common/secrets.ts";
import { type CommandContext, isRecorded } from "../../protocol/command.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { evaluate } from "../../protocol/commands/observe.ts";
import { editorPlay, editorStop, reloadPage } from "../../protocol/commands/play-mode.ts";
import type { SeekResult } from "../../protocol/commands/recording.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { endOf, type Position, type RecordedInput } from "../../protocol/recording.ts";
import { holdsCode } from "../../protocol/run.ts";
import type { Signal } from "../../util/signal.ts";
import type { Clock } from "../clock/clock.ts";
import type { Executor } from "../commands/executor.ts";
import type { Registry } from "../commands/registry.ts";
import type { Devices } from "../input/devices.ts";
import type { GameErrors } from "../observe/game-errors.ts";
import { frameOfThrow } from "../observe/game-errors.ts";
import type { Handover } from "../platform/handover.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import type { PlayModes } from "../play/play-mode.ts";
import type { Scene } from "../scene/scene.ts";
import { focusedElement } from "../scene/stage-dom.ts";
import { beginLoad, readCookies, readStorage } from "./begin-load.ts";
import type { Carried } from "./carried.ts";
import { isCheckpointFrame, takeCheckpoint } from "./checkpoint.ts";
import { watchCommands } from "./command-entries.ts";
import type { Departure } from "./departure.ts";
import { Passwords } from "./passwords.ts";
import { watchRealInput } from "./real-input.ts";
import { Recorder } from "./recorder.ts";
import { Replayer } from "./replayer.ts";
import type { RunState } from "./run-state.ts";
import type { Sandbox } from "./sandbox.ts";
import { watchSentCredentials } from "./sent-credentials.ts";
import { SocketTap } from "./socket-tap.ts";

export interface SessionParts {
  clock: Clock;
  scene: Scene;
  link: WorkerLink;
  play: PlayModes;
  run: RunState;
  handover: Handover;
  registry: Registry;
  executor: Executor;
  devices: Devices;
  departure: Departure;
  gameErrors: GameErrors;
  gate: { readonly open: boolean; changed: Signal };
  sceneChanged: Signal;
  commandFinished: Signal;
  pulsed: Signal;
  carried: Carried | undefined;
  sandbox: Sandbox | undefined;
}

const QUIET = { warn: (): void => {}, progress: (): void => {} };

/** One page load of a run on a clock that repeats: all that reaches the game is recorded here. */
export class Session {
  readonly recorder: Recorder;
  readonly #parts: SessionParts;
  readonly #replayer: Replayer;
  readonly #cookies: string[];
  readonly #arrival = new AbortController();
  /** No seek can stop before the frame on which the game was ready. */
  #readyFrame = 0;
  #byGame: boolean | undefined;
  #isOver = false;
  /** False while the script is someone else's, and was opened without leave to run code. */
  #mayEval: boolean;

  constructor(parts: SessionParts) {
    const { clock, carried, link, departure, handover, gate } = parts;
    const run = beginLoad(carried, clock.seed as number, clock.time.date());
    this.#parts = parts;
    this.#mayEval = carried?.replay?.eval ?? true;
    this.#cookies = [
      ...(carried?.cookies ?? []).slice(0, endOf(run.recording).load),
      readCookies(),
    ];
    this.recorder = new Recorder(run, {
      frames: clock.frames,
      post: (text) => link.recorded(text),
    });
    const sockets = new SocketTap({
      clock,
      run: parts.run,
      received: (socket) => this.#add({ socket }),
      codeChanged: () => {
        this.#isOver = true;
        this.#replayer.branch();
      },
    });
    const replayer = new Replayer(
      {
        ...parts,
        recorder: this.recorder,
        carry: () => this.#carry(),
        runCommand: (command, parameters) => this.#runCommand(command, parameters),
        deliverSocket: (event) => sockets.replay(event),
      },
      carried?.replay?.check ?? true,
    );
    this.#replayer = replayer;
    clock.install([
      () => ({
        beforeFrame: () => replayer.beforeFrame() ?? sockets.releaseHeld(),
        // A game that waits for a socket as it starts asks for no frame.
        isActive: () => !gate.open && replayer.isDue,
      }),
    ]);
    handover.navigating.on((event) => {
      replayer.navigating(event);
      if (!event.defaultPrevented) this.#byGame ??= true;
    });
    departure.unplanned = (): Carried | undefined => {
      if (this.#isOver) return undefined;
      const stored =
        run.secrets.length > 0 ? Object.values(readStorage()).flatMap(Object.values) : [];
      return { ...this.#carry(), ...withoutPasswords(run, stored.join()) };
    };
    this.#listen();
    this.#goToTarget(carried?.replay?.to);
  }

  mark(given: string | undefined): Position & { name: string } {
    const frame = this.#parts.clock.frames.count;
    const name = given ?? `frame-${frame}`;
    this.recorder.flush();
    this.recorder.update({ type: "marked", frame, name });
    return { load: this.#load, frame, name };
  }

  async seek(
    { frame, load = this.#load, check }: { frame: number; load?: number; check?: boolean },
    context: CommandContext,
  ): Promise<SeekResult> {
    const { clock, departure, carried } = this.#parts;
    this.recorder.flush();
    const { recording, secrets, credentials, script = recording } = this.recorder.run;
    const { load: last } = endOf(script);
    const end = script.loads[load]?.end;
    if (end === undefined) throw badSeek(`This run's page loads are 0 to ${last}, not ${load}.`);
    if (frame > end && (load < last || (this.recorder.isFull && frame < clock.frames.count)))
      throw badSeek(`The recording of load ${load} ends on frame ${end}, before frame ${frame}.`);
    this.#replayer.check = check ?? this.#replayer.check;
    const to = { load, frame: load === this.#load ? Math.max(frame, this.#readyFrame) : frame };
    if (load > this.#load || (load === this.#load && to.frame >= clock.frames.count)) {
      if (!(await this.#replayer.playTo(to, context))) return { ...to, reloading: true };
      return { load, frame: clock.frames.count };
    }
    const plan = { script, from: load, to, check: this.#replayer.check, eval: this.#mayEval };
    const isOwn = carried?.replay?.sandbox.isOwn ?? true;
    departure.restart(plan, { secrets, credentials, cookies: this.#cookies, isOwn });
    return { ...to, reloading: true };
  }

  stopSeeking(): void {
    this.#arrival.abort();
  }

  get #load(): number {
    return this.recorder.run.recording.loads.length - 1;
  }

  #listen(): void {
    const { clock, scene, devices, executor, gameErrors, commandFinished, pulsed } = this.#parts;
    const { recorder } = this;
    const { frames } = clock;
    const passwords = new Passwords(
      () => focusedElement(scene),
      (text) => recorder.update({ type: "secret", text }),
    );
    watchSentCredentials((text) => recorder.update({ type: "credential", text }));
    devices.delivering.on((input) => {
      if (this.#isNew(input)) {
        this.#replayer.branch();
        // A person does not hold the keys that the script did.
        if (input.action !== "release") devices.release();
      }
      this.#add({ input, ...(passwords.takes(input) && { secret: true }) });
    });
    if (clock.onDemand) watchRealInput((sentence) => recorder.omit(sentence));
    executor.starting.on(({ spec }) => {
      const isInput = spec.tags?.includes("runtime/input") && !spec.readOnly;
      if (spec.name === reloadPage.name) this.#byGame = false;
      if (isInput || spec.name === reloadPage.name) this.#replayer.branch();
    });
    watchCommands(this.#parts, (command, parameters) => {
      if (!this.#replayer.isDelivering) {
        this.#mayEval ||= holdsCode(command, parameters);
        if (command === evaluate.name) this.#replayer.evaluated(parameters);
        else this.#replayer.branch();
      }
      this.#add({ command, parameters });
    });
    frames.ended.on(() => {
      const frame = frames.count;
      const checkpoint = isCheckpointFrame(frame) ? takeCheckpoint(scene.engines) : undefined;
      if (checkpoint) recorder.add({ frame, checkpoint });
      this.#replayer.frameEnded(checkpoint);
    });
    const seen = new Set<string>();
    gameErrors.thrown.on(({ frame, source, message }) => {
      if (seen.has(message) || seen.size >= LIMITS.recording.errors) return;
      seen.add(message);
      recorder.add({ frame: frameOfThrow(clock), error: { frame, source, message } });
      recorder.flush();
    });
    for (const signal of [commandFinished, pulsed]) signal.on(() => recorder.flush());
  }

  /** Whether input comes from outside while a script plays. Leaving play mode lets go by itself. */
  #isNew({ action }: RecordedInput): boolean {
    const { run, clock } = this.#parts;
    const isByGame = action === "release" && clock.stepping;
    return run.following && !this.#replayer.isDelivering && !isByGame;
  }

  /** It is sent before it is delivered, since the game may hang on it. A script's is known already. */
  #add(what: object): void {
    const entry = { frame: this.#parts.clock.frames.count + 1, ...what };
    this.recorder.add(entry as Parameters<Recorder["add"]>[0]);
    if (!this.#parts.run.following) this.recorder.flush();
  }

  #runCommand(command: string, parameters: unknown): void {
    const { registry, executor, play, sceneChanged } = this.#parts;
    const { spec } = registry.get(command);
    if (!isRecorded(spec) || (holdsCode(spec.name, parameters) && !this.#mayEval))
      throw new Error(`A recording may not run ${spec.name} here.`);
    // These two commands would run frames of their own until the game's hook is done.
    const hook = { [editorPlay.name]: () => play.start(), [editorStop.name]: () => play.stop() };
    const runHook = Reflect.get(hook, spec.name) as (() => Promise<void>) | undefined;
    if (runHook) this.#add({ command, parameters });
    const context = { ...QUIET, signal: new AbortController().signal };
    // It may have failed the first time too. If not, the next checkpoint tells.
    void (async (): Promise<unknown> =>
      runHook?.().finally(() => sceneChanged.emit()) ??
      executor.execute(command, parameters, context))().catch(() => {});
  }

  #goToTarget(to: Position | undefined): void {
    const { gate, clock, run } = this.#parts;
    this.#replayer.target = to;
    if (to) run.set({ seeking: true });
    if (to && !clock.onDemand) clock.pause();
    const stop = gate.changed.on(() => {
      if (!gate.open) return;
      stop();
      this.#readyFrame = clock.frames.count;
      // The status has the failure.
      if (to) this.#replayer.playTo(to, { ...QUIET, signal: this.#arrival.signal }).catch(() => {});
    });
  }

  #carry(): Carried {
    const { sandbox } = this.#parts;
    this.recorder.flush();
    const { recording, secrets, credentials } = this.recorder.run;
    const replay = sandbox && { sandbox: sandbox.contents(), check: true, eval: this.#mayEval };
    return {
      recording,
      secrets,
      credentials,
      cookies: this.#cookies,
      byGame: this.#byGame || undefined,
      replay,
    };
  }
}

function badSeek(message: string): CommandError {
  return new CommandError("invalid_parameters", message);
}
