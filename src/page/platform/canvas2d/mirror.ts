import { videoReads } from "../video-reads.ts";
import { opaquePixelsOf, sizeOf } from "./images.ts";
import {
  type Box,
  boxOf,
  intersect,
  isUpright,
  type Matrix,
  multiply,
  UNBOUNDED,
} from "./matrix.ts";
import { PathBounds } from "./path-bounds.ts";
import { alphaOfColour } from "./scratch.ts";
import { ALPHA, COMPOSITE, FILL, FILTER, State } from "./state.ts";

export type Context2d = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** A rectangle that falls short of the canvas by this many pixels does so only through rounding. */
const ROUNDING = 1e-9;

/** Hears what is drawn on one canvas. Rectangles are given as the game gave them. */
export interface DrawListener {
  /** Nothing that was drawn so far is left. */
  wiped(): void;
  cleared(x: number, y: number, width: number, height: number): void;
  filled(matrix: Matrix, x: number, y: number, width: number, height: number): void;
  wrote(text: string, x: number, y: number, maxWidth: number, isOutline: boolean): void;
  /** `area` is the source's x, y, width and height, and then the destination's. */
  drewImage(source: object, area: readonly number[]): void;
  putPixels(x: number, y: number, width: number, height: number): void;
  /** The words written on it since it was last wiped, or on a canvas drawn into it, in any order. */
  written(): string;
}

/** A copy of what a 2D context knows, since asking the browser on each draw would cost too much. */
export class Mirror {
  readonly context: Context2d;
  readonly canvas: HTMLCanvasElement | OffscreenCanvas;
  readonly path = new PathBounds();
  width = 0;
  height = 0;
  state = new State();
  saved: State[] = [];
  /** True only if every pixel certainly is. */
  isOpaque = false;
  /** How often the whole picture has been replaced. */
  wipes = 0;
  /** Whether anything at all has been drawn. */
  isUsed = false;
  /** A hash of where shapes were drawn since the last wipe, for a recording's checkpoints. */
  shapes = 0;
  listener: DrawListener | undefined;

  constructor(context: Context2d, canvas: Mirror["canvas"]) {
    this.context = context;
    this.canvas = canvas;
    this.reset();
  }

  reset(): void {
    this.width = this.canvas.width;
    this.height = this.canvas.height;
    this.state = new State();
    this.saved = [];
    this.path.clear();
    this.wipe(false);
  }

  wipe(isOpaque: boolean): void {
    this.wipes++;
    this.shapes = 0;
    this.isOpaque = isOpaque;
    this.listener?.wiped();
  }

  /** The browser ignores a transform with a number that is not finite. */
  transform(by: Matrix, from = this.state.matrix): void {
    if (Number.isFinite(by[0] + by[1] + by[2] + by[3] + by[4] + by[5]))
      this.state.matrix = multiply(from, by);
  }

  /** A `Path2D` has no known outline. */
  clip(isOwnPath: boolean): void {
    const { state, path } = this;
    const box: Box = isOwnPath ? [path.left, path.top, path.right, path.bottom] : UNBOUNDED;
    const rectangle = isOwnPath && path.parts === 1 && !path.isRounded ? path.rectangle : undefined;
    state.clip = intersect(state.clip, box);
    state.clipIsBox &&= rectangle !== undefined && isUpright(rectangle[0]);
  }

  /** Call it before each draw. */
  paint(): void {
    const operation = this.state.values[COMPOSITE];
    this.isUsed = true;
    if (operation !== "source-over" && operation !== "lighter") this.isOpaque = false;
  }

  /** Call it before a path is filled or stroked. A `Path2D` is known only by where it is put. */
  paintPath(isOwnPath: boolean): void {
    const { left, top, right, bottom } = this.path;
    if (!isOwnPath) this.paintBox(0, 0, 0, 0);
    else {
      this.paint();
      this.#addShape(left + 3 * top + 5 * right + 7 * bottom);
    }
  }

  paintBox(x: number, y: number, width: number, height: number): void {
    const m = this.state.matrix;
    this.paint();
    this.#addShape(m[0] * x + m[4] + 3 * (m[3] * y + m[5]) + 5 * width + 7 * height + m[1]);
  }

  /** It is rounded, since the last digits of `Math.sin` differ between browsers. */
  #addShape(place: number): void {
    this.shapes = Math.imul(this.shapes ^ Math.round(place * 16), 0x01000193) + 1;
  }

  clearRect(x: number, y: number, width: number, height: number): void {
    this.isOpaque = false;
    if (this.#spans(x, y, width, height)) this.wipe(false);
    else this.listener?.cleared(x, y, width, height);
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    const { matrix, values } = this.state;
    this.paintBox(x, y, width, height);
    if (this.#spans(x, y, width, height) && this.#paintsOver() && alphaOfColour(values[FILL]) === 1)
      this.wipe(true);
    else this.listener?.filled(matrix, x, y, width, height);
  }

  /** `from` is the source's own mirror, if it is a 2D canvas. */
  drawImage(source: object, area: number[], from: Mirror | undefined): void {
    this.paint();
    const spans = this.#spans(area[4] ?? 0, area[5] ?? 0, area[6] ?? 0, area[7] ?? 0);
    if (spans && from !== this && this.#paintsOver() && isOpaque(source, area, from, this))
      this.wipe(true);
    if (from) this.#addShape(from.shapes / 16);
    this.listener?.drewImage(source, area);
  }

  #paintsOver(): boolean {
    const { values } = this.state;
    const isFiltered = values[FILTER] !== undefined && values[FILTER] !== "none";
    return values[ALPHA] === 1 && values[COMPOSITE] === "source-over" && !isFiltered;
  }

  /** Whether the rectangle takes in every pixel of the canvas. */
  #spans(x: number, y: number, width: number, height: number): boolean {
    const { matrix, clip, clipIsBox } = this.state;
    if (Math.abs(width * matrix[0]) < this.width - 1 || !isUpright(matrix)) return false;
    // The browser works in single precision, in which a far larger rectangle may miss the canvas.
    if (!clipIsBox || !(Math.abs(x) + Math.abs(y) + Math.abs(width) + Math.abs(height) < 1e6))
      return false;
    const [left, top, right, bottom] = intersect(boxOf(matrix, x, y, width, height), clip);
    return Math.max(left, top, this.width - right, this.height - bottom) <= ROUNDING;
  }
}

function isOpaque(source: object, area: number[], from: Mirror | undefined, to: Mirror): boolean {
  const [x = 0, y = 0, width = 0, height = 0] = area;
  if (!(width > 0 && height > 0)) return false;
  const [right, bottom] = from ? [from.width, from.height] : sizeOf(source);
  if (x < 0 || y < 0 || x + width > right || y + height > bottom) return false;
  if (from) return from.isOpaque;
  if (source instanceof HTMLVideoElement) return videoReads.isOpaque?.(source) === true;
  // Smoothing blends in what lies around the area, and the more so the more it is reduced.
  const margin = 2 * Math.max(1, width / to.width, height / to.height);
  const [left, top, ...ends] = intersect(
    [x - margin, y - margin, x + width + margin, y + height + margin],
    [0, 0, right, bottom],
  );
  return opaquePixelsOf(source)?.fills(left, top, ...ends) === true;
}
