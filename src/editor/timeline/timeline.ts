import type { Position } from "../../protocol/recording.ts";
import type { Status } from "../../protocol/status.ts";
import { backoff } from "../../util/backoff.ts";
import { group, h, setAttributes, setText } from "../dom.ts";
import { iconButton } from "../icons.ts";
import { handover, tabState } from "../saved.ts";
import type { Session } from "../session.ts";
import { RecordingFiles } from "./recording-files.ts";
import { type Moment, momentsOf, RunMap } from "./run-map.ts";
import { Seeker } from "./seeker.ts";
import { SoundsAndWaits } from "./sounds-and-waits.ts";
import { type Move, Track } from "./track.ts";

const REST_MS = 500;
/** A long recording is slow to read, so it rests this many times as long as that took. */
const REST_FACTOR = 50;
const START: Position = { load: 0, frame: 0 };

/** The run so far, any frame of which can be gone to. */
export class Timeline {
  readonly element: HTMLElement;
  readonly seeker: Seeker;
  readonly back = iconButton("back", "Step back one frame", () => this.stepBack(), "F7");
  readonly #mark = iconButton("flag", "Mark this frame", () => this.markFrame(), "F2");
  readonly #session: Session;
  readonly #track: Track;
  readonly #files: RecordingFiles;
  readonly #soundsAndWaits: SoundsAndWaits;
  readonly #mode = h("span", { class: "state mode", "data-state": "seeking" });
  readonly #off = h(
    "p",
    { class: "off dim", hidden: true },
    "For a timeline, set the option ",
    h("code", { class: "mono" }, 'clock: "paced"'),
  );
  readonly #hadFocus: boolean;
  #ends: readonly number[];
  #recorded: Moment[] = [];
  /** The status before this one, in this page load. */
  #last: Status | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.seeker = new Seeker(session);
    this.#files = new RecordingFiles(session);
    this.#soundsAndWaits = new SoundsAndWaits(session);
    this.#track = new Track((to) => void this.#move(to));
    const { save, open, element: files } = this.#files;
    const tools = group("Recording", this.#mark, save, open);
    this.element = h(
      "div",
      { class: "timeline" },
      this.#mode,
      this.#track.element,
      this.#off,
      tools,
      files,
    );

    this.#ends = handover.keep("ends", () => this.#ends) ?? [];
    this.#hadFocus = handover.keep("focus", () => this.#track.element.matches(":focus")) === true;
    const { destination } = this.seeker;
    setText(this.#mode, destination ? "seeking" : "");
    if (destination) this.#track.show(new RunMap(this.#ends, START), START, destination);
    session.statusRead.on((status) => this.#show(status));
    let costMs = 0;
    const restAfter = backoff(REST_FACTOR);
    session.watch(
      async () => {
        const began = performance.now();
        await this.#readRecording();
        costMs = performance.now() - began;
      },
      () => Math.max(REST_MS, restAfter(costMs)),
    );
    session.watchScene(
      async (read) => {
        if (session.status.run) await this.#soundsAndWaits.read(read, this.#now);
      },
      () => REST_MS,
    );
  }

  /** The arrow keys go on working after the reload that one of them has caused. */
  restoreFocus(): void {
    if (this.#hadFocus) this.#track.element.focus();
  }

  stepBack(): Promise<void> {
    return this.#move((from) => from - 1);
  }

  async markFrame(): Promise<void> {
    const reply = await this.#session.act<Position>("mark_frame");
    if (reply.success) this.#session.onNotice(`Marked frame ${reply.result.frame}.`, false);
  }

  get #now(): Position {
    return positionOf(this.#session.status);
  }

  async #move(to: Move): Promise<void> {
    const session = this.#session;
    // The last status may be some frames old.
    const status = this.seeker.destination ? session.status : await session.client.status();
    const from = this.seeker.destination ?? positionOf(status);
    const map = new RunMap(this.#ends, from);
    const offset = to(map.offsetOf(from));
    if (offset === undefined) return;
    this.seeker.goTo(map.positionAt(offset));
    this.#show(session.status);
  }

  async #readRecording(): Promise<void> {
    const { client, status } = this.#session;
    const recording = status.run && (await client.recording({ future: true }).catch(() => {}));
    if (!recording) return;
    this.#ends = recording.loads.map(({ end }) => end);
    this.#recorded = momentsOf(recording);
    this.#show(this.#session.status);
    this.#track.draw([...this.#recorded, ...this.#soundsAndWaits.all()]);
  }

  #show(status: Status): void {
    const { run, clock } = status;
    if (!clock) return;
    this.#noteChanges(status);
    for (const control of [this.back, this.#mark, this.#files.save])
      setAttributes(control, { disabled: !run });
    [this.#off.hidden, this.#track.element.hidden, this.#mode.hidden] = [!!run, !run, !run];
    const { destination } = this.seeker;
    const mode =
      destination || run?.seeking ? "seeking" : run?.end === undefined ? "recording" : "replaying";
    setText(this.#mode, mode);
    setAttributes(this.#mode, { "data-state": mode, title: MODES[mode] });
    const now = positionOf(status);
    this.#track.show(new RunMap(this.#ends, now), now, destination ?? now);
  }

  #noteChanges(status: Status): void {
    const [last, { run }] = [this.#last, status];
    this.#last = status;
    if (!last) {
      const isSameRun = run && (run.load > 0 || run.replayed) && !tabState.load("opened");
      if (!isSameRun) this.#soundsAndWaits.forgetAfter({ ...START, frame: -1 });
      tabState.save("opened", undefined);
      this.#session.refresh();
    }
    const wasPlayingOn =
      last?.run?.end !== undefined && !last.run.seeking && !this.seeker.destination;
    if (wasPlayingOn && run?.end === undefined) {
      this.#soundsAndWaits.forgetAfter(positionOf(last));
      this.#session.refresh();
    }
    const news = (of: Status | undefined): string =>
      of?.run?.failure?.error ?? of?.run?.warnings?.join(" ") ?? "";
    if (news(status) && news(status) !== news(last)) this.#session.onNotice(news(status), true);
  }
}

const MODES = {
  recording: "All that reaches the game is being recorded.",
  replaying: "Play goes on as recorded. Any new input takes over, and drops the frames ahead.",
  seeking: "The game is on its way to a frame.",
};

function positionOf({ run, frame = 0 }: Status): Position {
  return { load: run?.load ?? 0, frame };
}
