/**
 * Words in a sprite font cannot be read, but most words can be ruled out. Such a word is a row of
 * cells of one sheet, and one cell cannot stand for two different letters.
 */

import { opaquePixelsOf } from "../../page/platform/canvas2d/images.ts";
import { boxOf } from "../../page/platform/canvas2d/matrix.ts";
import type { Piece } from "./pieces.ts";

/** The rows of cells that may be letters. Cells that are opaque all over are taken for tiles. */
export function rowsOfCells(pieces: readonly Piece[]): string[][] {
  const rows: string[][] = [];
  let last: Piece | undefined;
  for (const piece of pieces) {
    if (!piece.cell) continue;
    const [x = 0, y = 0, width = 0, height = 0] = piece.cell;
    if (opaquePixelsOf(piece.draw.content)?.fills(x, y, x + width, y + height)) continue;
    if (!last || !isBeside(last, piece)) rows.push([]);
    rows.at(-1)?.push(`${piece.cell}`);
    last = piece;
  }
  return rows.filter((row) => row.some((cell) => cell !== row[0]));
}

function isBeside(first: Piece, second: Piece): boolean {
  if (first.draw.content !== second.draw.content) return false;
  const [a, b] = [boxOf(first.shape, 0, 0, 1, 1), boxOf(second.shape, 0, 0, 1, 1)];
  const size = Math.max(a[3] - a[1], b[3] - b[1]);
  return Math.max(b[0] - a[2], a[0] - b[2]) < size && Math.abs(b[1] - a[1]) < size;
}

/** Whether each word of the text fits some row. */
export function maySpell(rows: readonly string[][], text: string): boolean {
  // Numbers are often drawn from their last digit, and a shadow repeats each cell.
  const forms = rows.map(withoutRepeats).flatMap((row) => [row, row.toReversed()]);
  return text
    .toLowerCase()
    .split(/\s+/)
    .map((word) => withoutRepeats([...word]))
    .every((letters) => forms.some((row) => row.some((_, start) => fits(letters, row, start))));
}

function withoutRepeats(list: readonly string[]): string[] {
  return list.filter((item, at) => item !== list[at - 1]);
}

function fits(letters: string[], row: string[], start: number): boolean {
  const meanings = new Map<string, string>();
  return letters.every((letter, at) => {
    const cell = row[start + at];
    if (cell === undefined || (meanings.get(cell) ?? letter) !== letter) return false;
    return meanings.set(cell, letter);
  });
}
