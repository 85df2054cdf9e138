import { KINDS } from "./piece.ts";

export const SIZE = 8;

/** Cells are numbered row by row. */
export const columnOf = (cell: number): number => cell % SIZE;
export const rowOf = (cell: number): number => Math.floor(cell / SIZE);

export function randomKind(): string {
  return KINDS[Math.floor(Math.random() * KINDS.length)] ?? "ruby";
}

export function findMatches(kinds: string[]): Set<number> {
  const matched = new Set<number>();
  kinds.forEach((kind, cell) => {
    const runs = [[cell, cell + SIZE, cell + SIZE * 2]];
    if (columnOf(cell) < SIZE - 2) runs.push([cell, cell + 1, cell + 2]);
    for (const run of runs) {
      if (run.every((other) => kinds[other] === kind)) for (const other of run) matched.add(other);
    }
  });
  return matched;
}

/** Every deal has an opening move: the third gem of the second row, dragged up. */
const OPENING = new Map([
  [0, "ruby"],
  [1, "ruby"],
  [2, "topaz"],
  [SIZE + 2, "ruby"],
]);

export function deal(): string[] {
  const draw = (cell: number): string => OPENING.get(cell) ?? randomKind();
  const kinds = Array.from({ length: SIZE * SIZE }, (_, cell) => draw(cell));
  for (let matched = findMatches(kinds); matched.size > 0; matched = findMatches(kinds)) {
    for (const cell of matched) kinds[cell] = draw(cell);
  }
  return kinds;
}
