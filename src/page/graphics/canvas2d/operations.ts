/** What each 2D call reads and writes, and which calls are certain not to throw. */
import type { Native } from "../../platform/canvas2d/contexts.ts";
import { COMMON_COUNT } from "../../platform/canvas2d/state.ts";

/** A context's state is a set of bits: one for each common setting, then these. */
export const TRANSFORM = 1 << COMMON_COUNT;
const CLIP = TRANSFORM << 1;
const DASHES = CLIP << 1;
/** In Chromium, a draw with a gradient leaves dithering on for later patterns and shadows. */
export const FILL_DITHER = DASHES << 1;
export const STROKE_DITHER = FILL_DITHER << 1;
export const ALL_STATE = (STROKE_DITHER << 1) - 1;

export const Role = {
  /** Changes pixels, and reads all state. */
  draw: 0,
  /** Reads the path as well. */
  drawPath: 1,
  /** Replaces one setting, unless the browser refuses the value. */
  set: 2,
  /** Replaces the state in `bits`. */
  replace: 3,
  /** Changes the state in `bits`. */
  change: 4,
  clip: 5,
  beginPath: 6,
  addToPath: 7,
  save: 8,
  restore: 9,
  reset: 10,
  /** It may read and change any state. */
  other: 11,
} as const;
type Role = (typeof Role)[keyof typeof Role];

export class Operation {
  readonly native: Native;
  readonly role: Role;
  readonly bits: number;

  constructor(native: Native, role: Role, bits = 0) {
    this.native = native;
    this.role = role;
    this.bits = bits;
  }
}

type Check = (given: unknown[]) => boolean;

/** Text and objects are left to the browser to convert, and it ignores what is not finite. */
function areNumbers(given: unknown[], from = 0, to = given.length): boolean {
  for (let at = from; at < to; at++) if (typeof given[at] !== "number") return false;
  return true;
}

const numbers =
  (count: number): Check =>
  (given) =>
    given.length >= count && areNumbers(given);
const always: Check = () => true;
const isRadius = (value: unknown): boolean => (value as number) >= 0;
const isFlag = (value: unknown): boolean => Object(value) !== value;
const isRule = (value: unknown): boolean => value === "nonzero" || value === "evenodd";

const pathAndRule: Check = (given) => {
  const at = given[0] instanceof Path2D ? 1 : 0;
  return given.length === at || (given.length === at + 1 && isRule(given[at]));
};
const text: Check = (given) =>
  (typeof given[0] === "string" || typeof given[0] === "number") &&
  areNumbers(given, 1, 3) &&
  (given[3] === undefined || typeof given[3] === "number");

/** The game may change its array later, so the call gets a copy. */
function copiesList(given: unknown[], at: number): boolean {
  const list = given[at];
  if (!Array.isArray(list)) return false;
  given[at] = [...list];
  return (given[at] as unknown[]).every((item) => Number.isFinite(item) && isRadius(item));
}

const setTransform: Check = (given) => {
  const [matrix] = given;
  if (matrix instanceof DOMMatrixReadOnly && matrix.is2D)
    given.splice(0, given.length, matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
  return given.length === 6 && given.every(Number.isFinite);
};

const roundRect: Check = (given) => {
  if (!areNumbers(given, 0, 4)) return false;
  if (!Array.isArray(given[4])) return typeof given[4] === "number" && isRadius(given[4]);
  return given[4].length > 0 && given[4].length <= 4 && copiesList(given, 4);
};

/** The methods that can wait, with a test of their parameters. Any other runs at once. */
export const DEFERRABLE: Record<string, [Role, Check, bits?: number]> = {
  save: [Role.save, always],
  restore: [Role.restore, always],
  reset: [Role.reset, always],
  translate: [Role.change, numbers(2), TRANSFORM],
  scale: [Role.change, numbers(2), TRANSFORM],
  rotate: [Role.change, numbers(1), TRANSFORM],
  transform: [Role.change, numbers(6), TRANSFORM],
  setTransform: [Role.replace, setTransform, TRANSFORM],
  resetTransform: [Role.replace, always, TRANSFORM],
  setLineDash: [Role.replace, (given) => copiesList(given, 0), DASHES],
  clip: [Role.clip, pathAndRule, CLIP],

  beginPath: [Role.beginPath, always],
  closePath: [Role.addToPath, always],
  moveTo: [Role.addToPath, numbers(2)],
  lineTo: [Role.addToPath, numbers(2)],
  quadraticCurveTo: [Role.addToPath, numbers(4)],
  bezierCurveTo: [Role.addToPath, numbers(6)],
  rect: [Role.addToPath, numbers(4)],
  roundRect: [Role.addToPath, roundRect],
  arcTo: [Role.addToPath, (given) => areNumbers(given, 0, 5) && isRadius(given[4])],
  arc: [
    Role.addToPath,
    (given) => areNumbers(given, 0, 5) && isRadius(given[2]) && isFlag(given[5]),
  ],
  ellipse: [
    Role.addToPath,
    (given) =>
      areNumbers(given, 0, 7) && isRadius(given[2]) && isRadius(given[3]) && isFlag(given[7]),
  ],

  fill: [Role.drawPath, pathAndRule, FILL_DITHER],
  stroke: [
    Role.drawPath,
    (given) => given.length === 0 || given[0] instanceof Path2D,
    STROKE_DITHER,
  ],
  clearRect: [Role.draw, numbers(4)],
  fillRect: [Role.draw, numbers(4), FILL_DITHER],
  strokeRect: [Role.draw, numbers(4), STROKE_DITHER],
  fillText: [Role.draw, text, FILL_DITHER],
  strokeText: [Role.draw, text, STROKE_DITHER],
  drawImage: [
    Role.draw,
    (given) =>
      (given.length === 3 || given.length === 5 || given.length === 9) && areNumbers(given, 1),
  ],
};

/** No queued call changes what these give, or is changed by them. */
export const INDEPENDENT =
  /^(create(\w+Gradient|ImageData|Pattern)|getContextAttributes|isContextLost)$/;
