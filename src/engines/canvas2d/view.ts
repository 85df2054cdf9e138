import { apply } from "../../page/platform/canvas2d/matrix.ts";
import { mirrors } from "../../page/platform/canvas2d/methods.ts";
import type { Sought, View } from "../../page/scene/adapter.ts";
import type { Clipping } from "../../page/scene/capabilities.ts";
import { plainText } from "../../page/scene/plain-text.ts";
import { textureTest } from "../../page/scene/texture-names.ts";
import type { Rect } from "../../protocol/image.ts";
import type { DisplayList } from "./display-list.ts";
import { boxOfNode, Drawn, nodesFor, pieceOf, textureNamesOf } from "./nodes.ts";
import { type Piece, piecesOf } from "./pieces.ts";
import { displayListOf } from "./recorder.ts";
import { isDrawnElsewhere, UNNAMED } from "./sources.ts";
import { maySpell, rowsOfCells } from "./sprite-fonts.ts";
import { withWholeTexts } from "./words.ts";

const MOST_REMEMBERED = 1000;
/** A checkpoint reads this many of the latest draws. */
const DIGESTED = 100;
const BY_TEXTURE = "Name the image by its texture, or compare pixels.";
const IGNORE = "If it is no part of the game, give it the attribute data-sameframe-ignore.";

export type Item = CanvasView | Drawn;

/** What is known of how the page writes, from all of its canvases. */
export class SeenTexts {
  /** Texts that have been read. The game writes those as text, so their absence can be seen. */
  readonly seen = new Set<string>();

  add(text: string): void {
    if (this.seen.size === MOST_REMEMBERED) this.seen.delete(this.seen.values().next().value ?? "");
    this.seen.add(text);
  }

  hasShown(text: string): boolean {
    const wanted = plainText(text);
    return wanted !== "" && [...this.seen].some((seen) => plainText(seen).includes(wanted));
  }
}

const parents = new WeakMap<Drawn, CanvasView>();

export function parentOf(node: Item): CanvasView | undefined {
  return node instanceof Drawn ? parents.get(node) : undefined;
}

/** One 2D canvas on the page. It is also the root of its tree, which has one level. */
export class CanvasView implements View<Item> {
  readonly context: CanvasRenderingContext2D;
  readonly #canvas: HTMLCanvasElement;
  readonly #seenTexts: SeenTexts;
  #displayList: DisplayList | undefined;
  #pieces: Piece[] = [];
  #nodes: Drawn[] = [];

  readonly clipping: Clipping<Item> = {
    placesOf: (node) => (across, down) => {
      if (!(node instanceof Drawn)) return { x: across, y: down };
      const [x, y] = apply(pieceOf(node).shape, across, down);
      return { x: x / this.#canvas.width, y: y / this.#canvas.height };
    },
    isCutOff: (node, { x, y }) =>
      node instanceof Drawn &&
      pieceOf(node).isCutOff(x * this.#canvas.width, y * this.#canvas.height),
  };

  constructor(context: CanvasRenderingContext2D, seenTexts: SeenTexts) {
    this.context = context;
    this.#canvas = context.canvas;
    this.#seenTexts = seenTexts;
  }

  describe(): string {
    return "canvas 2d";
  }

  canvas(): HTMLCanvasElement {
    return this.#canvas;
  }

  trees(): Item[] {
    this.nodes();
    return [this];
  }

  *digest(): Generator<unknown> {
    const { draws = [], length = 0 } = displayListOf(this.#canvas) ?? {};
    for (const { area, matrix, content } of draws.slice(Math.max(0, length - DIGESTED), length))
      yield* [...area, ...matrix, content];
    yield mirrors.get(this.#canvas)?.shapes;
  }

  /** The texts and images of the picture as it is now. */
  nodes(): Drawn[] {
    const displayList = displayListOf(this.#canvas);
    if (!displayList || displayList === this.#displayList) return this.#nodes;
    this.#displayList = displayList;
    this.#pieces = withWholeTexts(piecesOf(displayList));
    for (const node of this.#nodes) parents.delete(node);
    const named = this.#pieces.filter(({ draw }) => draw.kind !== "pixels");
    this.#nodes = nodesFor(named, this.#nodes);
    for (const node of this.#nodes) parents.set(node, this);
    for (const { text } of named) if (text) this.#seenTexts.add(text);
    return this.#nodes;
  }

  bounds(node: Item): Rect {
    if (!(node instanceof Drawn)) return { x: 0, y: 0, width: 1, height: 1 };
    const { width, height } = this.#canvas;
    const [left, top, right, bottom] = boxOfNode(node);
    const [x, y] = [left / width, top / height];
    return { x, y, width: right / width - x, height: bottom / height - y };
  }

  whyBlind({ text, texture, type, isBesideEngine }: Sought): string | undefined {
    this.nodes();
    const { id, width, height } = this.#canvas;
    const subject = `The ${width}x${height} 2D canvas${id && ` #${id}`}`;
    if (type !== undefined && !/^(text|image|canvas)$/i.test(type))
      return `${subject} has texts and images, and none of the game's own objects. Expose or track those.`;
    if (this.#displayList?.isIncomplete)
      return `${subject} shows draws that are too many, or too often copied, to be followed. ${IGNORE}`;
    if (text === undefined && texture === undefined) return undefined;
    if (text !== undefined && this.#seenTexts.hasShown(text)) return undefined;
    if (this.#pieces.some(({ draw }) => draw.kind === "pixels"))
      return `${subject} shows pixels from putImageData, which cannot be read.`;
    if (text !== undefined && this.#pieces.some(({ draw }) => isDrawnElsewhere(draw.content)))
      return `${subject} shows a picture that was drawn with WebGL or in a worker, which cannot be read.`;
    if (texture !== undefined && this.#mayBeUnnamed(texture))
      return `${subject} shows an image from a data or blob URL, whose file is not known. Its texture is "${UNNAMED}".`;
    if (text === undefined) return undefined;
    // A backdrop of plain shapes is not suspected of words if another canvas does the writing.
    const isBackdrop =
      this.#pieces.length === 0 && (isBesideEngine || this.#seenTexts.seen.size > 0);
    if (mirrors.get(this.#canvas)?.isUsed && !this.#displayList?.hasWritten && !isBackdrop)
      return `${subject} has never been written on with fillText, so any words on it are images or shapes, which cannot be read. ${BY_TEXTURE}`;
    if (!maySpell(rowsOfCells(this.#pieces), text)) return undefined;
    return `${subject} shows a row of sprites that may be words in a sprite font, which cannot be read. ${BY_TEXTURE}`;
  }

  #mayBeUnnamed(texture: string): boolean {
    if (texture.split(":")[0] === UNNAMED) return false;
    const names = this.#nodes.flatMap(textureNamesOf);
    return names.includes(UNNAMED) && !names.some(textureTest(texture));
  }
}
