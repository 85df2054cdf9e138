import { placedIn, relativeTo, snapped, union } from "../../common/rect.ts";
import { type Pixels, type Rect, type Size, WHOLE } from "../../protocol/image.ts";
import type { Clock } from "../clock/clock.ts";
import { type Canvases, contentRect } from "../platform/canvases.ts";
import type { Engines } from "../scene/engines.ts";
import { gameArea, shownCanvas } from "../scene/stage-dom.ts";
import type { CanvasPixels, CanvasReader } from "./canvas-reader.ts";
import { flatten, type Layer, layersAround } from "./layers.ts";

/** Which canvases make the picture, and where it is. Its size is that of `area`, in image pixels. */
interface Layout extends Size {
  /** The part of the viewport from which points count. */
  area: Rect;
  /** What the picture shows, in fractions of `area`. A stack, or a scrolled page, may go beyond that. */
  covers: Rect;
  /** From the back. None where the picture is the page. */
  canvases: HTMLCanvasElement[];
  /** Set unless the picture is the game's canvas alone. */
  stack?: Layer[];
}

/** The game as it was on one frame. All captures of that frame share it. */
export interface Picture extends Omit<Layout, "canvases" | "stack"> {
  frame: number;
  layers: CanvasPixels[];
  /** The layers as one image. */
  read(): Promise<Pixels>;
}

interface Parts {
  clock: Clock;
  engines: Engines;
  canvases: Canvases;
}

/** Takes the game's canvas together with those that are stacked on it or under it. */
export class PictureReader {
  readonly #parts: Parts;
  readonly #reader: CanvasReader;
  #latest: { key: string; picture: Picture } | undefined;

  constructor(parts: Parts, reader: CanvasReader) {
    this.#parts = parts;
    this.#reader = reader;
    parts.clock.frames.started.on(() => {
      this.#latest = undefined;
    });
  }

  /** The scene may have changed since the frame, so the next picture is repainted if it can be. */
  invalidate(): void {
    this.#reader.invalidate();
  }

  /** Whether it may lack what an eval did after its frame. Throws if it lacks an edit. */
  isStale({ layers }: Picture): boolean {
    return layers.some((layer) => this.#reader.isStale(layer));
  }

  /** How many pixels one frame of it holds. */
  pixelCount(): number {
    const layout = this.#layout(false);
    const sizes = layout.canvases.length > 0 ? layout.canvases : [layout];
    return sizes.reduce((sum, { width, height }) => sum + width * height, 0);
  }

  /** Call it as a frame ends or between frames. The `screen` shows no canvas that the page hides. */
  read(ofScreen: boolean): Picture {
    const { canvases, stack, ...layout } = this.#layout(ofScreen);
    // A picture of the page may show canvases that are no layers.
    if (canvases.length === 0) this.#reader.flush();
    const layers = canvases.map((canvas) => this.#reader.read(canvas));
    const key = JSON.stringify([layout, stack?.map(({ canvas: _, ...look }) => look)]);
    const known = this.#latest?.key === key ? this.#latest.picture : undefined;
    const isSame = (layer: CanvasPixels, index: number): boolean => layer === layers[index];
    if (known?.layers.length === layers.length && known.layers.every(isSame)) return known;
    const read = (): Promise<Pixels> => {
      const pixels = layers.map(({ readback }) => readback.read());
      if (!stack) return pixels[0] as Promise<Pixels>;
      const place = (rect: Rect): Rect => inPixels(relativeTo(rect, layout.area), layout);
      return flatten(stack, pixels, inPixels(layout.covers, layout), place);
    };
    const picture = { ...layout, frame: this.#parts.clock.frames.count, layers, read };
    this.#latest = { key, picture };
    return picture;
  }

  #layout(ofScreen: boolean): Layout {
    const game = ofScreen ? shownCanvas(this.#parts) : this.#parts.engines.canvas();
    if (!game?.width || !game.height) return pageLayout(gameArea(this.#parts));
    const area = contentRect(game);
    const others = this.#parts.canvases.inUse().filter((canvas) => canvas !== game);
    const stack = others.length > 0 ? layersAround(game, others) : [];
    if (stack.every(({ canvas }) => canvas === game))
      return { area, covers: WHOLE, canvases: [game], width: game.width, height: game.height };
    const canvases = stack.map(({ canvas }) => canvas);
    // A sharp HUD over coarse pixel art keeps its detail, up to what the display could show.
    const finest = Math.max(...stack.map(({ canvas, rect }) => canvas.width / rect.width));
    const zoom = Math.max(1, (Math.min(finest, devicePixelRatio) * area.width) / game.width);
    const size = { width: Math.round(game.width * zoom), height: Math.round(game.height * zoom) };
    const parts = stack.map(({ shown }) => relativeTo(shown, area));
    const whole = inPixels(union(parts), { ...size, covers: WHOLE });
    return { area, covers: relativeTo(whole, { x: 0, y: 0, ...size }), canvases, stack, ...size };
  }
}

/** With no canvas, the picture is what the viewport shows. */
function pageLayout(area: Rect): Layout {
  const [width, height] = [innerWidth * devicePixelRatio, innerHeight * devicePixelRatio];
  const covers = relativeTo({ x: 0, y: 0, width: innerWidth, height: innerHeight }, area);
  return { area, covers, canvases: [], width, height };
}

/** Fractions of the game's area as whole pixels of the picture, so that a layer is copied and not blurred. */
function inPixels(rect: Rect, { width, height, covers }: Size & { covers: Rect }): Rect {
  return snapped(placedIn(rect, { x: -covers.x * width, y: -covers.y * height, width, height }));
}
