/** Makes one text of an outline and its fill, of a shadow, and of letters that are drawn one by one. */
import { apply, boxOf, invert, multiply, unite } from "../../page/platform/canvas2d/matrix.ts";
import type { Piece } from "./pieces.ts";

// Distances are in lines: a font's height is 1.
const SHADOW_OFFSET = 0.3;
/** Letters may bob up and down this far. */
const LETTER_RISE = 0.5;
const LETTER_GAP = 1;
/** Letters that are all further apart than this are keys, or the cells of a grid. */
const WIDEST_TRACKING = 0.3;
/** Whole words are joined only if they are about a space apart, and on one baseline. */
const WORD_GAP = 0.6;
const WORD_RISE = 0.1;
const NARROWEST_SPACE = 0.17;
/** A text is compared with this many of the texts before it. */
const LOOK_BACK = 64;

type Text = Piece & Required<Pick<Piece, "text" | "line">>;

export function withWholeTexts(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  let run: Text[] = [];
  const endRun = (): void => {
    const areKeys = run.every(isLetter) && gapsIn(run).every((gap) => gap > WIDEST_TRACKING);
    for (const text of areKeys ? run : [join(run)]) joined.push(text);
    run = [];
  };
  // Letters first, so that the two of "ll" are not taken for a shadow.
  for (const piece of pieces) {
    const last = run.at(-1);
    if (!isTextPiece(piece)) {
      endRun();
      joined.push(piece);
    } else if (last && isCopy(last, piece, Math.min(SHADOW_OFFSET, piece.line.advance * 0.7)))
      run[run.length - 1] = stronger(last, piece);
    else {
      if (!last || !follows(last, piece)) endRun();
      run.push(piece);
    }
  }
  endRun();
  return withoutCopies(joined).filter(({ text }) => text === undefined || text.trim() !== "");
}

function isTextPiece(piece: Piece): piece is Text {
  return piece.line !== undefined;
}

/** Where the second text starts, from the start of the first. */
function offsetOf(first: Text, second: Text): [across: number, down: number] {
  return apply(invert(first.line.matrix), second.line.matrix[4], second.line.matrix[5]);
}

function isCopy(first: Text, second: Text, reach: number): boolean {
  if (first.text !== second.text) return false;
  const [across, down] = offsetOf(first, second);
  return Math.abs(across) <= reach && Math.abs(down) <= SHADOW_OFFSET;
}

function stronger(below: Text, above: Text): Text {
  return { ...above, opacity: Math.max(below.opacity, above.opacity) };
}

function isLetter({ text }: Text): boolean {
  return [...text].length === 1;
}

function follows(first: Text, second: Text): boolean {
  const [across, down] = offsetOf(first, second);
  const gap = across - first.line.advance;
  if (isLetter(first) && isLetter(second))
    return across > 0 && gap < LETTER_GAP && Math.abs(down) < LETTER_RISE;
  return gap > -WORD_RISE && gap < WORD_GAP && Math.abs(down) < WORD_RISE;
}

function gapsIn(run: Text[]): number[] {
  return run.slice(1).map((next, at) => {
    const before = run[at] as Text;
    return offsetOf(before, next)[0] - before.line.advance;
  });
}

function join(run: Text[]): Text {
  const first = run[0] as Text;
  if (run.length === 1) return first;
  const gaps = gapsIn(run);
  // Letters may be set wide. A space is what is clearly wider than their usual gap.
  const usual = run.every(isLetter)
    ? (gaps.toSorted((a, b) => a - b)[(gaps.length - 1) >> 1] ?? 0)
    : 0;
  const isSpace = (gap = 0): boolean => gap - Math.max(usual, 0) > NARROWEST_SPACE;
  const toLine = invert(first.line.matrix);
  const inked = run.filter(({ text }) => text.trim());
  const [left, top, right, bottom] = (inked.length > 0 ? inked : run)
    .map(({ shape }) => boxOf(multiply(toLine, shape), 0, 0, 1, 1))
    .reduce(unite);
  return {
    ...first,
    text: run.map(({ text }, at) => (isSpace(gaps[at]) ? `${text} ` : text)).join(""),
    shape: multiply(first.line.matrix, [right - left, 0, 0, bottom - top, left, top]),
    opacity: run.reduce((most, { opacity }) => Math.max(most, opacity), 0),
    isCutOff: (x, y) => run.every((part) => part.isCutOff(x, y)),
  };
}

/** Some games draw all their shadows or outlines first. */
function withoutCopies(pieces: Piece[]): Piece[] {
  const earlier = new Map<string, number[]>();
  const copies = new Set<number>();
  for (const [index, piece] of pieces.entries()) {
    if (!isTextPiece(piece)) continue;
    const same = earlier.get(piece.text) ?? [];
    const copy = same.findLast((at) => isCopy(pieces[at] as Text, piece, SHADOW_OFFSET));
    if (copy !== undefined) {
      copies.add(copy);
      pieces[index] = stronger(pieces[copy] as Text, piece);
    }
    earlier.set(piece.text, [...same.slice(-LOOK_BACK), index]);
  }
  return pieces.filter((_, index) => !copies.has(index));
}
