import type { Position } from "../../protocol/recording.ts";
import { h, onKeys, setAttributes, svg } from "../dom.ts";
import { KINDS, type Moment, RunMap } from "./run-map.ts";

/** Each kind's stroke, from and to, in a track that is 30 high. */
const LANES = { input: [5, 11], sound: [12, 18], wait: [19, 25], mark: [0, 30], error: [0, 30] };
/** A short run fills only a part of the track, so that its first seconds do not race by. */
const LEAST_FRAMES = 600;
const MOST_STROKES = 1000;
const SNAP_PIXELS = 5;
const LISTED = 4;
const LONG_STEP = 60;

/** From the playhead's offset to the one wanted, if there is one. */
export type Move = (from: number) => number | undefined;

/** The run as a line, with its moments and the playhead. It is a slider, which acts when let go. */
export class Track {
  readonly element = h("div", {
    class: "track",
    role: "slider",
    tabindex: 0,
    "aria-label": "Timeline",
  });
  readonly #picture = svg("svg", { preserveAspectRatio: "none" });
  readonly #paths = new Map([...KINDS, "load"].map((kind) => [kind, svg("path", { class: kind })]));
  readonly #run = h("div", { class: "run" });
  readonly #played = h("div", { class: "played" });
  readonly #head = h("div", { class: "playhead" });
  readonly #tip = h("div", { class: "tip", role: "tooltip" });
  readonly #cursor = h("div", { class: "cursor", hidden: true }, this.#tip);
  #map = new RunMap([], { load: 0, frame: 0 });
  /** In order. */
  #moments: (Moment & { offset: number })[] = [];

  constructor(move: (to: Move) => void) {
    const { element } = this;
    this.#picture.append(...this.#paths.values());
    element.append(this.#run, this.#played, this.#picture, this.#head, this.#cursor);
    element.addEventListener("pointerdown", (event) => {
      if (event.button === 0) element.setPointerCapture(event.pointerId);
      this.#point(event);
    });
    element.addEventListener("pointermove", (event) => this.#point(event));
    element.addEventListener("pointerup", (event) => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      const offset = this.#point(event);
      move(() => offset);
    });
    element.addEventListener("pointerout", () => {
      this.#cursor.hidden = true;
    });
    const by = (frames: number) => (): void => move((from) => from + frames);
    onKeys(element, {
      ArrowLeft: by(-1),
      ArrowRight: by(1),
      "Shift+ArrowLeft": by(-LONG_STEP),
      "Shift+ArrowRight": by(LONG_STEP),
      Home: by(-Infinity),
      End: by(Infinity),
      PageUp: () => move((from) => this.#landmarks().findLast((offset) => offset < from)),
      PageDown: () => move((from) => this.#landmarks().find((offset) => offset > from)),
    });
  }

  /** `now` is where the game is, and `head` where it will be once a seek is over. */
  show(map: RunMap, now: Position, head: Position): void {
    this.#map = map;
    const offset = map.offsetOf(head);
    const last = map.offsetOf(map.end);
    this.#run.style.width = this.#percent(last);
    this.#played.style.width = this.#percent(map.offsetOf(now));
    this.#head.style.left = this.#percent(offset);
    setAttributes(this.#picture, { viewBox: `0 0 ${this.#span} 30` });
    setAttributes(this.element, {
      "aria-valuemin": 0,
      "aria-valuemax": last,
      "aria-valuenow": offset,
      "aria-valuetext": this.#nameOf(head),
    });
  }

  draw(moments: Moment[]): void {
    const map = this.#map;
    this.#moments = moments
      .map((moment) => ({ ...moment, offset: map.offsetOf(moment) }))
      .sort((a, b) => a.offset - b.offset);
    const grain = Math.ceil(this.#span / MOST_STROKES);
    const stroke = (kind: string, offsets: number[], [from, to]: number[]): void => {
      const spaced = new Map(offsets.map((offset) => [Math.floor(offset / grain), offset]));
      const d = [...spaced.values()].map((offset) => `M${offset} ${from}V${to}`).join("");
      setAttributes(this.#paths.get(kind) as Element, { d });
    };
    for (const kind of KINDS) {
      const own = this.#moments.filter((moment) => moment.kind === kind);
      stroke(
        kind,
        own.map(({ offset }) => offset),
        LANES[kind],
      );
    }
    stroke(
      "load",
      map.ends.slice(1).map((_, load) => map.offsetOf({ load: load + 1, frame: 0 })),
      LANES.mark,
    );
  }

  get #span(): number {
    return Math.max(this.#map.offsetOf(this.#map.end), LEAST_FRAMES);
  }

  #percent(offset: number): string {
    return `${(100 * offset) / this.#span}%`;
  }

  #landmarks(): number[] {
    return this.#moments.filter(isLandmark).map(({ offset }) => offset);
  }

  #nameOf({ load, frame }: Position): string {
    return `${this.#map.ends.length > 1 ? `load ${load}, ` : ""}frame ${frame}`;
  }

  /** Shows what is under the pointer, and returns its offset. A pixel is many frames, so landmarks attract it. */
  #point({ clientX }: PointerEvent): number {
    const { x, width } = this.element.getBoundingClientRect();
    const exact = ((clientX - x) / width) * this.#span;
    const distance = ({ offset }: { offset: number }): number => Math.abs(offset - exact);
    const near = this.#moments
      .filter((moment) => distance(moment) <= (SNAP_PIXELS / width) * this.#span)
      .sort((a, b) => Number(isLandmark(b)) - Number(isLandmark(a)) || distance(a) - distance(b));
    const position = this.#map.positionAt(near[0] && isLandmark(near[0]) ? near[0].offset : exact);
    const offset = this.#map.offsetOf(position);
    const title = h("b", {}, this.#nameOf(position));
    const lines = near
      .slice(0, LISTED)
      .map(({ kind, frame, text }) =>
        h("div", { class: `key ${kind}` }, h("span", { class: "dim" }, `${frame} `), text),
      );
    this.#tip.replaceChildren(title, ...lines);
    this.#cursor.style.left = this.#percent(offset);
    this.#tip.style.translate = `-${this.#percent(offset)}`;
    this.#cursor.hidden = false;
    return offset;
  }
}

function isLandmark({ kind }: Moment): boolean {
  return kind !== "input" && kind !== "sound";
}
