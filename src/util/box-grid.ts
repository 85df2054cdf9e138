import { clamp } from "./numbers.ts";

const CELLS = 16;

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Finds the boxes at a point without looking at every box. The grid spans 0 to 1 both ways. */
export class BoxGrid<Item> {
  readonly #cells = Array.from({ length: CELLS * CELLS }, (): { item: Item; box: Box }[] => []);

  add(item: Item, box: Box): void {
    const entry = { item, box };
    for (let row = cellOf(box.y); row <= cellOf(box.y + box.height); row++) {
      for (let column = cellOf(box.x); column <= cellOf(box.x + box.width); column++)
        this.#cells[row * CELLS + column]?.push(entry);
    }
  }

  /** In the order in which they were added. */
  *at({ x, y }: { x: number; y: number }): Iterable<Item> {
    for (const { item, box } of this.#cells[cellOf(y) * CELLS + cellOf(x)] ?? []) {
      if (x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height) yield item;
    }
  }
}

function cellOf(at: number): number {
  return clamp(Math.floor(at * CELLS), 0, CELLS - 1);
}
