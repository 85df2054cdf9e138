import type { Matrix } from "./matrix.ts";

/** The outline of the current path, as far as clips and fills need it. */
export class PathBounds {
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;
  /** How many calls have added to it. */
  parts = 0;
  /** Its last rectangle, with the transform that it was added under. */
  rectangle: [Matrix, number, number, number, number] | undefined;
  isRounded = false;

  clear(): void {
    this.left = this.top = Infinity;
    this.right = this.bottom = -Infinity;
    this.parts = 0;
    this.rectangle = undefined;
    this.isRounded = false;
  }

  addPoint(m: Matrix, x: number, y: number): void {
    const across = m[0] * x + m[2] * y + m[4];
    const down = m[1] * x + m[3] * y + m[5];
    if (across < this.left) this.left = across;
    if (across > this.right) this.right = across;
    if (down < this.top) this.top = down;
    if (down > this.bottom) this.bottom = down;
    this.parts++;
  }

  addArea(m: Matrix, x: number, y: number, width: number, height: number): void {
    this.addPoint(m, x, y);
    this.addPoint(m, x + width, y);
    this.addPoint(m, x, y + height);
    this.addPoint(m, x + width, y + height);
    this.parts -= 3;
  }
}
