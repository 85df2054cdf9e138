import { blankCanvas, toImageSource } from "../../common/image-source.ts";
import { overlap } from "../../common/rect.ts";
import type { Pixels, Rect, Size } from "../../protocol/image.ts";
import { contentRect } from "../platform/canvases.ts";
import { unclipped } from "../scene/dom-cover.ts";
import { lineageOf, transformOf } from "../scene/stage-dom.ts";
import { byStackingOrder } from "./stacking-order.ts";

/** Canvases that share no more CSS pixels than this, across or down, are side by side. */
const TOUCHING = 1;

/** One of several stacked canvases, and how the page shows it. Rectangles are in the viewport. */
export interface Layer {
  canvas: HTMLCanvasElement;
  rect: Rect;
  /** What its ancestors leave of `rect`. */
  shown: Rect;
  /** How CSS turns or mirrors it: the numbers a to d that do the same to `rect`, taken as a unit square. */
  turn: [number, number, number, number];
  opacity: number;
  background: string;
  blend: string;
  filter: string;
  isSmooth: boolean;
}

/** The visible canvases that overlap the game's, and that one too if it is visible, from the back. */
export function layersAround(game: HTMLCanvasElement, others: HTMLCanvasElement[]): Layer[] {
  const area = contentRect(game);
  const around = new Set(lineageOf(game).slice(1));
  const layers = [game, ...others].flatMap((canvas): Layer[] => {
    const rect = contentRect(canvas);
    const shown = canvas === game ? rect : unclipped(canvas, rect);
    const { width = 0, height = 0 } = (shown && overlap(shown, area)) ?? {};
    if (!shown || Math.min(width, height) <= TOUCHING || canvas.width * canvas.height === 0)
      return [];
    // What fades or turns the game as a whole is left out, as it is from the picture of a single canvas.
    const styles = lineageOf(canvas)
      .filter((element) => !around.has(element))
      .map((element) => getComputedStyle(element));
    const opacity = styles.reduce((all, style) => all * Number(style.opacity), 1);
    if (opacity === 0 || !canvas.checkVisibility({ visibilityProperty: true })) return [];
    const { backgroundColor, mixBlendMode, filter, imageRendering } = getComputedStyle(canvas);
    const isSmooth = !/pixelated|crisp/.test(imageRendering);
    const blend = mixBlendMode.replace("plus-", "").replace("normal", "source-over");
    const look = { opacity, background: backgroundColor, blend, filter, isSmooth };
    return [{ canvas, rect, shown, turn: turnOf(canvas, styles), ...look }];
  });
  return layers.sort((a, b) => byStackingOrder(a.canvas, b.canvas));
}

/** `styles` are those of the canvas and its ancestors, innermost first. */
function turnOf(canvas: HTMLElement, styles: CSSStyleDeclaration[]): Layer["turn"] {
  const size = new DOMMatrix().scale(canvas.offsetWidth, canvas.offsetHeight);
  const { a, b, c, d } = styles.reduce((inner, style) => transformOf(style).multiply(inner), size);
  const [width, height] = [Math.abs(a) + Math.abs(c), Math.abs(b) + Math.abs(d)];
  return [a / width, b / height, c / width, d / height];
}

/** Paints each layer's pixels into one image. `place` says where a part of the viewport goes in it. */
export async function flatten(
  layers: readonly Layer[],
  pixels: readonly Promise<Pixels>[],
  size: Size,
  place: (rect: Rect) => Rect,
): Promise<Pixels> {
  const sources = await Promise.all(pixels.map(async (each) => toImageSource(await each)));
  const context = blankCanvas(size.width, size.height);
  for (const [index, layer] of layers.entries()) {
    const [{ x, y, width, height }, shown] = [place(layer.rect), place(layer.shown)];
    const path = new Path2D();
    path.rect(shown.x, shown.y, shown.width, shown.height);
    context.save();
    context.clip(path);
    const [a, b, c, d] = layer.turn;
    context.transform(
      a,
      (b * height) / width,
      (c * width) / height,
      d,
      x + width / 2,
      y + height / 2,
    );
    context.translate(-x - width / 2, -y - height / 2);
    context.globalAlpha = layer.opacity;
    context.globalCompositeOperation = layer.blend as GlobalCompositeOperation;
    context.filter = layer.filter;
    context.imageSmoothingEnabled = layer.isSmooth;
    context.fillStyle = layer.background;
    // The background of the lowest is the page behind the game, which is no part of the picture.
    if (index > 0) context.fillRect(x, y, width, height);
    context.drawImage(sources[index] as CanvasImageSource, x, y, width, height);
    context.restore();
  }
  return { kind: "bitmap", bitmap: context.canvas.transferToImageBitmap() };
}
