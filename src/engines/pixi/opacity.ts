import type {
  Container,
  Graphics,
  GraphicsContext,
  NineSliceSprite,
  PointData,
  Renderer,
  Sprite,
  Texture,
} from "pixi.js";
import { blankCanvas } from "../../common/image-source.ts";
import type { Rect } from "../../protocol/image.ts";

export const NEARLY_OPAQUE = 0.95;
/** A larger texture is averaged down to this, in which a hole still shows. */
const SAMPLED_SIDE = 256;
const SOLID: Alphas = { width: 1, height: 1, opaque: [true] };

/** Takes a point in the object's own coordinates. */
export type OpacityTest = (point: PointData) => boolean;

/** Which pixels of a texture's frame are opaque, row by row. */
interface Alphas {
  width: number;
  height: number;
  opaque: boolean[];
}

/** Says where objects paint opaquely. It remembers pixels, so it serves for one moment only. */
export class Paints {
  readonly #renderer: Renderer;
  readonly #alphas = new Map<Texture, Alphas | undefined>();

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  /** Undefined if that cannot be told. */
  of(node: Container): OpacityTest | undefined {
    const sprite = node as Sprite;
    switch (node.renderPipeId) {
      case "sprite":
        return this.ofSprite(sprite.texture, sprite.anchor);
      case "nineSliceSprite":
        return this.ofPanel(sprite.texture, node as NineSliceSprite);
      case "tilingSprite":
        return this.isSolid(sprite.texture) ? (point) => sprite.containsPoint(point) : undefined;
      case "graphics":
      case "smoothGraphics":
        return this.#filled((node as Graphics).context);
      default:
        return undefined;
    }
  }

  ofSprite(texture: Texture, anchor: PointData): OpacityTest | undefined {
    const { width, height } = texture.orig;
    return this.#textured(texture, ({ x, y }) => ({
      x: x + anchor.x * width,
      y: y + anchor.y * height,
    }));
  }

  ofPanel(texture: Texture, panel: NineSliceSprite): OpacityTest | undefined {
    return this.#textured(texture, (point) => unsliced(panel, point));
  }

  /** `locate` gives a point's place in the texture as it was before it was packed. */
  #textured(texture: Texture, locate: (point: PointData) => PointData): OpacityTest | undefined {
    const alphas = this.#alphasOf(texture);
    if (!alphas) return undefined;
    const { trim, orig, uvs } = texture;
    const kept: Rect = trim ?? { x: 0, y: 0, width: orig.width, height: orig.height };
    // A packer may have turned the frame, so its corners say which way is which.
    const [left, top] = [Math.min(uvs.x0, uvs.x2), Math.min(uvs.y0, uvs.y2)];
    const [width, height] = [Math.abs(uvs.x2 - uvs.x0), Math.abs(uvs.y2 - uvs.y0)];
    return (point) => {
      const { x, y } = locate(point);
      const [across, down] = [(x - kept.x) / kept.width, (y - kept.y) / kept.height];
      if (!(across >= 0 && across < 1 && down >= 0 && down < 1)) return false;
      const u = (uvs.x0 + (uvs.x1 - uvs.x0) * across + (uvs.x3 - uvs.x0) * down - left) / width;
      const v = (uvs.y0 + (uvs.y1 - uvs.y0) * across + (uvs.y3 - uvs.y0) * down - top) / height;
      const column = Math.min(Math.floor(u * alphas.width), alphas.width - 1);
      const row = Math.min(Math.floor(v * alphas.height), alphas.height - 1);
      return alphas.opaque[row * alphas.width + column] === true;
    };
  }

  /** Pixi's own test of shapes and holes, on the opaque fills and strokes alone. */
  #filled(context: GraphicsContext): OpacityTest {
    const instructions = context.instructions.filter(
      ({ action, data }) =>
        action !== "texture" &&
        data.style.alpha >= NEARLY_OPAQUE &&
        this.isSolid(data.style.texture),
    );
    const opaque = { bounds: context.bounds, instructions };
    return (point) => context.containsPoint.call(opaque, point);
  }

  isSolid(texture: Texture | null): boolean {
    if (!texture || texture.trim) return false;
    return this.#alphasOf(texture)?.opaque.includes(false) === false;
  }

  #alphasOf(texture: Texture): Alphas | undefined {
    if (!this.#alphas.has(texture)) this.#alphas.set(texture, this.#read(texture));
    return this.#alphas.get(texture);
  }

  #read(texture: Texture): Alphas | undefined {
    try {
      const { frame, source } = texture;
      if (source.label === "WHITE") return SOLID;
      const [x, y, width, height] = [frame.x, frame.y, frame.width, frame.height].map(
        (length) => length * source.resolution,
      ) as [number, number, number, number];
      if (source.resource) return sample(source.resource, { x, y, width, height });
      if (source.label === "EMPTY") return undefined;
      const rendered = this.#renderer.extract.canvas(texture) as HTMLCanvasElement;
      return sample(rendered, { x: 0, y: 0, width, height });
    } catch {
      // It is compressed, destroyed, or from another origin.
      return undefined;
    }
  }
}

function sample(image: CanvasImageSource, area: Rect): Alphas {
  const width = Math.ceil(Math.min(area.width, SAMPLED_SIDE));
  const height = Math.ceil(Math.min(area.height, SAMPLED_SIDE));
  const context = blankCanvas(width, height);
  context.imageSmoothingQuality = "medium";
  context.drawImage(image, area.x, area.y, area.width, area.height, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  const opaque = Array.from(
    { length: width * height },
    (_, pixel) => Number(data[pixel * 4 + 3]) >= NEARLY_OPAQUE * 255,
  );
  return { width, height, opaque };
}

function unsliced(panel: NineSliceSprite, { x, y }: PointData): PointData {
  const { width, height, leftWidth, rightWidth, topHeight, bottomHeight, texture } = panel;
  // In Pixi 7 a panel has no anchor.
  const { minX = 0, minY = 0 } = panel.bounds ?? {};
  // Corners shrink when they do not fit.
  const scale = Math.min(1, width / (leftWidth + rightWidth), height / (topHeight + bottomHeight));
  const along = (
    at: number,
    size: number,
    start: number,
    end: number,
    original: number,
  ): number => {
    if (at < start * scale) return at / scale;
    if (at > size - end * scale) return original - (size - at) / scale;
    const share = (at - start * scale) / (size - (start + end) * scale);
    return start + share * (original - start - end);
  };
  return {
    x: along(x - minX, width, leftWidth, rightWidth, texture.orig.width),
    y: along(y - minY, height, topHeight, bottomHeight, texture.orig.height),
  };
}
