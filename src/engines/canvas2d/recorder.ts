import { IDENTITY, type Matrix } from "../../page/platform/canvas2d/matrix.ts";
import { mirrors } from "../../page/platform/canvas2d/methods.ts";
import type { DrawListener, Mirror } from "../../page/platform/canvas2d/mirror.ts";
import { FILL, State } from "../../page/platform/canvas2d/state.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { DisplayList, DrawCall, type Kind } from "./display-list.ts";
import { drawsThatShow } from "./visibility.ts";

/** Draws that no longer show are dropped whenever the list has doubled and grown by this much more. */
const SLACK = 4000;
/** A canvas that is drawn into itself, or back and forth, would otherwise keep all of its past. */
const MOST_DEPTH = 4;

/** What the canvas showed from which an `ImageBitmap` was made. */
export const bitmapDisplayLists = new WeakMap<object, DisplayList>();

/** What a canvas or a bitmap of one shows now. */
export function displayListOf(source: object): DisplayList | undefined {
  const recorder = mirrors.get(source)?.listener as Recorder | undefined;
  return recorder ? recorder.displayList() : bitmapDisplayLists.get(source);
}

/** Keeps the draws of one canvas since it was last wiped. All the work of reading them is put off. */
export class Recorder implements DrawListener {
  /** Whether any text has ever been written on it, or on a canvas that was drawn into it. */
  hasWritten = false;
  readonly #mirror: Mirror;
  readonly #frame: () => number;
  #draws: DrawCall[] = [];
  #displayList: DisplayList | undefined;
  #tidyAt = SLACK;
  #depth = 0;
  #isIncomplete = false;

  constructor(mirror: Mirror, frame: () => number) {
    this.#mirror = mirror;
    this.#frame = frame;
  }

  /** The same object until something is drawn. */
  displayList(): DisplayList {
    if (this.#displayList) return this.#displayList;
    this.#displayList = new DisplayList(this.#draws, this.#mirror);
    this.#displayList.isOpaque = this.#mirror.isOpaque;
    this.#displayList.isIncomplete = this.#isIncomplete;
    this.#displayList.depth = this.#depth;
    this.#displayList.hasWritten = this.hasWritten;
    return this.#displayList;
  }

  written(): string {
    return this.hasWritten ? this.displayList().written() : "";
  }

  wiped(): void {
    // A list that has been this long will be again, and need not be tidied on the way.
    this.#tidyAt = Math.min(2 * this.#draws.length, LIMITS.scene.drawCalls) + SLACK;
    this.#draws = [];
    this.#displayList = undefined;
    this.#depth = 0;
    this.#isIncomplete = false;
  }

  cleared(x: number, y: number, width: number, height: number): void {
    if (this.#draws.length > 0) this.#add("clear", [x, y, width, height], undefined);
  }

  filled(matrix: Matrix, x: number, y: number, width: number, height: number): void {
    if (this.#draws.length > 0)
      this.#add("fill", [x, y, width, height], this.#mirror.state.values[FILL], matrix);
  }

  wrote(text: string, x: number, y: number, maxWidth: number, isOutline: boolean): void {
    this.hasWritten = true;
    const values = this.#mirror.state.keepValues();
    this.#add(isOutline ? "outline" : "text", [x, y, maxWidth], text).detail = values;
  }

  drewImage(source: object, area: readonly number[]): void {
    const inner = source instanceof HTMLImageElement ? undefined : displayListOf(source);
    const draw = this.#add("image", area, source);
    if (!inner) return;
    this.hasWritten ||= inner.hasWritten;
    this.#isIncomplete ||= inner.isIncomplete || inner.depth === MOST_DEPTH;
    if (inner.depth === MOST_DEPTH) return;
    draw.detail = inner;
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
  ): DrawCall {
    if (this.#draws.length >= this.#tidyAt) this.#tidy();
    const draw = new DrawCall(kind, state, matrix, area, content, this.#frame());
    this.#draws.push(draw);
    this.#displayList = undefined;
    return draw;
  }

  #tidy(): void {
    const draws = drawsThatShow(this.displayList());
    this.#isIncomplete ||= draws.length > LIMITS.scene.drawCalls;
    this.#draws = draws.slice(-LIMITS.scene.drawCalls);
    this.#tidyAt = 2 * this.#draws.length + SLACK;
  }
}
