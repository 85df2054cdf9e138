import { type Box, boxOf } from "../../page/platform/canvas2d/matrix.ts";
import { FILL, FONT, STROKE } from "../../page/platform/canvas2d/state.ts";
import type { Piece } from "./pieces.ts";
import { namesOf } from "./sources.ts";

/** What each node stands for now. It is kept off the node, whose members users can list. */
const pieces = new WeakMap<Drawn, Piece>();
/** The search for a piece's node among those that look like it gives up after this many. */
const MOST_COMPARED = 64;

/** A text or an image. Its members are in the canvas's own pixels, and cannot be set. */
export class Drawn {
  get text(): string | undefined {
    return pieceOf(this).text;
  }
  get texture(): string | undefined {
    return textureNamesOf(this)[0];
  }
  get x(): number {
    return boxOfNode(this)[0];
  }
  get y(): number {
    return boxOfNode(this)[1];
  }
  get width(): number {
    return boxOfNode(this)[2] - this.x;
  }
  get height(): number {
    return boxOfNode(this)[3] - this.y;
  }
  get alpha(): number {
    return pieceOf(this).opacity;
  }
  get font(): unknown {
    return settingOf(this, FONT);
  }
  get color(): unknown {
    return settingOf(this, pieceOf(this).draw.kind === "text" ? FILL : STROKE);
  }
}

// The harness takes all objects of one class to be of one type.
export class DrawnText extends Drawn {}
class DrawnImage extends Drawn {}

export function pieceOf(node: Drawn): Piece {
  return pieces.get(node) as Piece;
}

export function boxOfNode(node: Drawn): Box {
  return boxOf(pieceOf(node).shape, 0, 0, 1, 1);
}

export function textureNamesOf(node: Drawn): string[] {
  const { draw, cell } = pieceOf(node);
  return cell ? namesOf(draw.content as object, cell) : [];
}

function settingOf(node: Drawn, setting: number): unknown {
  const { text, draw } = pieceOf(node);
  return text === undefined ? undefined : (draw.detail as unknown[])[setting];
}

/**
 * Gives each piece the node that it had in the picture before, so that ids last. Draw calls have no
 * identity, so this goes by likeness: the same thing in the same place, then the same thing moved,
 * then another text or another cell of the same sheet that overlaps it.
 */
export function nodesFor(now: readonly Piece[], before: readonly Drawn[]): Drawn[] {
  const sources = new Map<unknown, number>();
  const family = ({ text, draw }: Piece): string => {
    if (text !== undefined) return "text";
    if (!sources.has(draw.content)) sources.set(draw.content, sources.size);
    return `${sources.get(draw.content)}`;
  };
  const look = (piece: Piece): string => `${family(piece)} ${piece.text ?? piece.cell}`;
  const place = (piece: Piece): string => `${look(piece)} ${piece.shape[4]} ${piece.shape[5]}`;
  const nodes: (Drawn | undefined)[] = now.map(() => undefined);
  const free = new Set(before);
  for (const keyOf of [place, look, family]) {
    // Reversed, so that the next in drawing order is at the end.
    const groups = new Map<string, Drawn[]>();
    for (const node of [...free].reverse()) {
      const key = keyOf(pieceOf(node));
      if (!groups.get(key)?.push(node)) groups.set(key, [node]);
    }
    for (const [index, piece] of now.entries()) {
      if (nodes[index] || free.size === 0) continue;
      const node = takeNearest(groups.get(keyOf(piece)) ?? [], piece, keyOf === family);
      if (node) free.delete(node);
      nodes[index] = node;
    }
  }
  return now.map((piece, index) => {
    const node = nodes[index] ?? (piece.text === undefined ? new DrawnImage() : new DrawnText());
    pieces.set(node, piece);
    return node;
  });
}

function takeNearest(group: Drawn[], { shape }: Piece, mustOverlap: boolean): Drawn | undefined {
  const [left, top, right, bottom] = boxOf(shape, 0, 0, 1, 1);
  let [best, least] = [-1, Infinity];
  for (
    let at = group.length - 1;
    at >= 0 && at >= group.length - MOST_COMPARED && least > 0;
    at--
  ) {
    const old = boxOfNode(group[at] as Drawn);
    if (mustOverlap && (old[0] > right || old[2] < left || old[1] > bottom || old[3] < top))
      continue;
    const distance = Math.abs(old[0] - left) + Math.abs(old[1] - top);
    if (distance < least) [best, least] = [at, distance];
  }
  return best < 0 ? undefined : group.splice(best, 1)[0];
}
