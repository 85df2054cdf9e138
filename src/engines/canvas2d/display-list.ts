/** The records of draw calls. One is made for most calls, so they hold what was given and no more. */
import type { Box, Matrix } from "../../page/platform/canvas2d/matrix.ts";
import { ALPHA, COMPOSITE, type State } from "../../page/platform/canvas2d/state.ts";

export type Kind = "text" | "outline" | "image" | "pixels" | "fill" | "clear";

export class DrawCall {
  readonly kind: Kind;
  readonly matrix: Matrix;
  readonly clip: Box;
  readonly clipIsBox: boolean;
  readonly alpha: unknown;
  readonly operation: unknown;
  /** Its rectangle is the last four. An image has its source's before them; a text has x, y, width. */
  readonly area: readonly number[];
  /** The text, the image, or the style of a fill. */
  readonly content: unknown;
  readonly frame: number;
  /** A text's settings, or what a canvas showed when it was drawn. */
  detail: readonly unknown[] | DisplayList | undefined;

  constructor(
    kind: Kind,
    state: State,
    matrix: Matrix,
    area: readonly number[],
    content: unknown,
    frame: number,
  ) {
    this.kind = kind;
    this.matrix = matrix;
    this.clip = state.clip;
    this.clipIsBox = state.clipIsBox;
    this.alpha = state.values[ALPHA];
    this.operation = state.values[COMPOSITE];
    this.area = area;
    this.content = content;
    this.frame = frame;
  }
}

/** The draws on a canvas at one moment. The list may have grown since, but only at its end. */
export class DisplayList {
  readonly draws: readonly DrawCall[];
  readonly length: number;
  readonly width: number;
  readonly height: number;
  isOpaque = false;
  /** Text has been written on the canvas at some time. */
  hasWritten = false;
  /** Some of what it shows has been forgotten. */
  isIncomplete = false;
  /** How many canvases deep its draws go. */
  depth = 0;
  #written: string | undefined;

  constructor(draws: readonly DrawCall[], { width, height }: { width: number; height: number }) {
    this.draws = draws;
    this.length = draws.length;
    this.width = width;
    this.height = height;
  }

  written(): string {
    if (this.#written !== undefined) return this.#written;
    const texts = this.draws.slice(0, this.length).map(({ content, detail }) => {
      if (detail instanceof DisplayList) return detail.written();
      return detail ? content : "";
    });
    this.#written = [...new Set(texts.join(" ").split(" "))].join(" ");
    return this.#written;
  }
}
