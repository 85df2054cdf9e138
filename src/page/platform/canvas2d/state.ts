import { type Box, IDENTITY, type Matrix, UNBOUNDED } from "./matrix.ts";

/** The common settings of a 2D context, each with its default and one other valid value. */
export const COMMON = {
  fillStyle: ["#000000", "#ffffff"],
  strokeStyle: ["#000000", "#ffffff"],
  globalAlpha: [1, 0],
  globalCompositeOperation: ["source-over", "copy"],
  font: ["10px sans-serif", "9px serif"],
  textAlign: ["start", "end"],
  textBaseline: ["alphabetic", "top"],
  lineWidth: [1, 2],
  lineCap: ["butt", "round"],
  lineJoin: ["miter", "round"],
  miterLimit: [10, 1],
  lineDashOffset: [0, 1],
  shadowBlur: [0, 1],
  shadowColor: ["rgba(0, 0, 0, 0)", "#ffffff"],
  shadowOffsetX: [0, 1],
  shadowOffsetY: [0, 1],
  imageSmoothingEnabled: [true, false],
  imageSmoothingQuality: ["low", "high"],
} as const;
export const COMMON_COUNT = Object.keys(COMMON).length;

/** Settings are known by their place in this list. Those after `filter` all shape text. */
export const SETTINGS = [
  ...Object.keys(COMMON),
  ...["filter", "letterSpacing", "wordSpacing", "direction", "lang"],
  ...["fontKerning", "fontStretch", "fontVariantCaps", "textRendering"],
];
export const FILL = SETTINGS.indexOf("fillStyle");
export const STROKE = SETTINGS.indexOf("strokeStyle");
export const ALPHA = SETTINGS.indexOf("globalAlpha");
export const COMPOSITE = SETTINGS.indexOf("globalCompositeOperation");
export const FONT = SETTINGS.indexOf("font");
export const ALIGN = SETTINGS.indexOf("textAlign");
export const BASELINE = SETTINGS.indexOf("textBaseline");
export const FILTER = SETTINGS.indexOf("filter");

const DEFAULTS: unknown[] = SETTINGS.map((name) => COMMON[name as keyof typeof COMMON]?.[0]);

/** What `save` keeps. */
export class State {
  matrix: Matrix = IDENTITY;
  /** The box around the clip. */
  clip: Box = UNBOUNDED;
  /** False if the clip has another shape than its box. */
  clipIsBox = true;
  /** As the game gave them, so the browser may have refused any but the alpha. */
  values: unknown[] = DEFAULTS;
  /** Most saves change no setting, so the list is copied only when one is set. */
  #isShared = true;

  set(setting: number, value: unknown): void {
    if (this.values[setting] === value) return;
    if (this.#isShared) this.values = this.values.slice();
    this.#isShared = false;
    this.values[setting] = value;
  }

  /** The settings, in a list that will not change. */
  keepValues(): readonly unknown[] {
    this.#isShared = true;
    return this.values;
  }

  copy(): State {
    const copy = new State();
    copy.matrix = this.matrix;
    copy.clip = this.clip;
    copy.clipIsBox = this.clipIsBox;
    copy.values = this.values;
    this.#isShared = true;
    return copy;
  }
}
