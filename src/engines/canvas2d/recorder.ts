import { IDENTITY, type Matrix } from "../../page/platform/canvas2d/matrix.ts";
import { mirrors } from "../../page/platform/canvas2d/methods.ts";
import type { DrawListener, Mirror } from "../../page/platform/canvas2d/mirror.ts";
import { FILL, State } from "../../page/platform/canvas2d/state.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { type Kind, Mark, Recording } from "./marks.ts";
import { marksThatShow } from "./visibility.ts";

/** Marks that no longer show are dropped whenever the list has doubled and grown by this much more. */
const SLACK = 4000;
/** A canvas that is drawn into itself, or back and forth, would otherwise keep all of its past. */
const MOST_DEPTH = 4;

/** What the canvas showed from which an `ImageBitmap` was made. */
export const bitmapRecordings = new WeakMap<object, Recording>();

/** What a canvas or a bitmap of one shows now. */
export function recordingOf(source: object): Recording | undefined {
  const recorder = mirrors.get(source)?.listener as Recorder | undefined;
  return recorder ? recorder.recording() : bitmapRecordings.get(source);
}

/** Keeps the marks of one canvas since it was last wiped. All the work of reading them is put off. */
export class Recorder implements DrawListener {
  /** Whether any text has ever been written on it, or on a canvas that was drawn into it. */
  hasWritten = false;
  readonly #mirror: Mirror;
  readonly #frame: () => number;
  #marks: Mark[] = [];
  #recording: Recording | undefined;
  #tidyAt = SLACK;
  #depth = 0;
  #isIncomplete = false;

  constructor(mirror: Mirror, frame: () => number) {
    this.#mirror = mirror;
    this.#frame = frame;
  }

  /** The same object until something is drawn. */
  recording(): Recording {
    if (this.#recording) return this.#recording;
    this.#recording = new Recording(this.#marks, this.#mirror);
    this.#recording.isOpaque = this.#mirror.isOpaque;
    this.#recording.isIncomplete = this.#isIncomplete;
    this.#recording.depth = this.#depth;
    this.#recording.hasWritten = this.hasWritten;
    return this.#recording;
  }

  written(): string {
    return this.hasWritten ? this.recording().written() : "";
  }

  wiped(): void {
    // A list that has been this long will be again, and need not be tidied on the way.
    this.#tidyAt = Math.min(2 * this.#marks.length, LIMITS.scene.drawCalls) + SLACK;
    this.#marks = [];
    this.#recording = undefined;
    this.#depth = 0;
    this.#isIncomplete = false;
  }

  cleared(x: number, y: number, width: number, height: number): void {
    if (this.#marks.length > 0) this.#add("clear", [x, y, width, height], undefined);
  }

  filled(matrix: Matrix, x: number, y: number, width: number, height: number): void {
    if (this.#marks.length > 0)
      this.#add("fill", [x, y, width, height], this.#mirror.state.values[FILL], matrix);
  }

  wrote(text: string, x: number, y: number, maxWidth: number, isOutline: boolean): void {
    this.hasWritten = true;
    const values = this.#mirror.state.keepValues();
    this.#add(isOutline ? "outline" : "text", [x, y, maxWidth], text).detail = values;
  }

  drewImage(source: object, area: readonly number[]): void {
    const inner = source instanceof HTMLImageElement ? undefined : recordingOf(source);
    const mark = this.#add("image", area, source);
    if (!inner) return;
    this.hasWritten ||= inner.hasWritten;
    this.#isIncomplete ||= inner.isIncomplete || inner.depth === MOST_DEPTH;
    if (inner.depth === MOST_DEPTH) return;
    mark.detail = inner;
    this.#depth = Math.max(this.#depth, inner.depth + 1);
  }

  /** These ignore the transform, the clip and the alpha, and replace what was there. */
  putPixels(x: number, y: number, width: number, height: number): void {
    this.#add("pixels", [x, y, width, height], undefined, IDENTITY, new State());
  }

  #add(
    kind: Kind,
    area: readonly number[],
    content: unknown,
    matrix = this.#mirror.state.matrix,
    state = this.#mirror.state,
  ): Mark {
    if (this.#marks.length >= this.#tidyAt) this.#tidy();
    const mark = new Mark(kind, state, matrix, area, content, this.#frame());
    this.#marks.push(mark);
    this.#recording = undefined;
    return mark;
  }

  #tidy(): void {
    const marks = marksThatShow(this.recording());
    this.#isIncomplete ||= marks.length > LIMITS.scene.drawCalls;
    this.#marks = marks.slice(-LIMITS.scene.drawCalls);
    this.#tidyAt = 2 * this.#marks.length + SLACK;
  }
}
