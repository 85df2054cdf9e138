/** What each method of a 2D context does to its mirror. */

import { sizeOf } from "./images.ts";
import { IDENTITY } from "./matrix.ts";
import type { Mirror } from "./mirror.ts";

/** Parameters are typed as numbers, but are whatever the game gave. */
export type Track = (mirror: Mirror, ...given: never[]) => void;

/** The mirrors, by context and by canvas. */
export const mirrors = new WeakMap<object, Mirror>();

/** Converting an object would run the game's `valueOf` a second time. */
function number(value: unknown): number {
  if (typeof value === "number") return value;
  return Object(value) === value ? Number.NaN : Number(value);
}

function transform(mirror: Mirror, ...given: unknown[]): void {
  mirror.transform(given.map(number) as never);
}

function addPoint({ path, state }: Mirror, x: unknown, y: unknown): void {
  path.addPoint(state.matrix, number(x), number(y));
}

function addPoints(mirror: Mirror, ...given: unknown[]): void {
  for (let at = 0; at + 1 < given.length; at += 2) addPoint(mirror, given[at], given[at + 1]);
}

function addCircle({ path, state }: Mirror, x: unknown, y: unknown, radius: number): void {
  path.addArea(state.matrix, number(x) - radius, number(y) - radius, 2 * radius, 2 * radius);
}

function addRectangle(
  { path, state }: Mirror,
  x: unknown,
  y: unknown,
  w: unknown,
  h: unknown,
): void {
  path.rectangle = [state.matrix, number(x), number(y), number(w), number(h)];
  path.addArea(...path.rectangle);
}

const write =
  (isOutline: boolean): Track =>
  (mirror, text: unknown, x, y, maxWidth) => {
    mirror.paint();
    if (Object(text) === text) return;
    const most = maxWidth === undefined ? Infinity : number(maxWidth);
    mirror.listener?.wrote(String(text), number(x), number(y), most, isOutline);
  };

function drawImage(mirror: Mirror, source: object, ...given: unknown[]): void {
  let area = given as number[];
  for (let at = 0; at < given.length; at++) area[at] = number(given[at]);
  if (area.length < 8) {
    const [width, height] = sizeOf(source);
    area = [0, 0, width, height, area[0] ?? 0, area[1] ?? 0, area[2] ?? width, area[3] ?? height];
  }
  mirror.drawImage(source, area, mirrors.get(source));
}

function putImageData(mirror: Mirror, { width, height }: ImageData, ...given: unknown[]): void {
  const [x = 0, y = 0, left = 0, top = 0, across = width, down = height] = given.map(number);
  mirror.isOpaque = false;
  mirror.isUsed = true;
  mirror.listener?.putPixels(x + left, y + top, across, down);
}

export const METHODS = {
  save(mirror) {
    mirror.saved.push(mirror.state);
    mirror.state = mirror.state.copy();
  },
  restore(mirror) {
    mirror.state = mirror.saved.pop() ?? mirror.state;
  },
  reset: (mirror) => mirror.reset(),

  translate: (mirror, x, y) => mirror.transform([1, 0, 0, 1, number(x), number(y)]),
  scale: (mirror, x, y) => mirror.transform([number(x), 0, 0, number(y), 0, 0]),
  rotate(mirror, angle) {
    const cos = Math.cos(number(angle));
    const sin = Math.sin(number(angle));
    mirror.transform([cos, sin, -sin, cos, 0, 0]);
  },
  transform,
  resetTransform: (mirror) => mirror.transform(IDENTITY, IDENTITY),
  setTransform(mirror, ...given: unknown[]) {
    if (given.length >= 6) return mirror.transform(given.map(number) as never, IDENTITY);
    const { a, b, c, d, e, f } =
      given[0] instanceof DOMMatrixReadOnly ? given[0] : mirror.context.getTransform();
    mirror.transform([a, b, c, d, e, f], IDENTITY);
  },

  beginPath: (mirror) => mirror.path.clear(),
  closePath() {},
  moveTo: addPoint,
  lineTo: addPoint,
  quadraticCurveTo: addPoints,
  bezierCurveTo: addPoints,
  arcTo: addPoints,
  arc: (mirror, x, y, radius) => addCircle(mirror, x, y, number(radius)),
  ellipse: (mirror, x, y, a, b) => addCircle(mirror, x, y, Math.max(number(a), number(b))),
  rect: addRectangle,
  roundRect(mirror, x, y, width, height) {
    addRectangle(mirror, x, y, width, height);
    mirror.path.isRounded = true;
  },
  clip: (mirror, path) => mirror.clip(typeof path !== "object"),
  setLineDash() {},

  clearRect: (mirror, x, y, w, h) => mirror.clearRect(number(x), number(y), number(w), number(h)),
  fillRect: (mirror, x, y, w, h) => mirror.fillRect(number(x), number(y), number(w), number(h)),
  fill(mirror, other) {
    const { rectangle, parts } = mirror.path;
    mirror.paintPath(typeof other !== "object");
    if (rectangle && parts === 1 && typeof other !== "object")
      mirror.listener?.filled(...rectangle);
  },
  stroke: (mirror, other) => mirror.paintPath(typeof other !== "object"),
  strokeRect: (mirror, x, y, w, h) => mirror.paintBox(number(x), number(y), number(w), number(h)),
  fillText: write(false),
  strokeText: write(true),
  drawImage,
  putImageData,
} satisfies Record<string, Track>;
