/**
 * Two pages that have made the same drawing calls, with the same data, show the same canvas. Hashing
 * the calls lets frames be fast-forwarded, where reading their pixels would have each one drawn.
 */
import type { Page } from "playwright-core";

const KEY = "sameframe.drawingTrace";

export async function traceDrawing(page: Page): Promise<void> {
  await page.addInitScript(inPage, KEY);
}

/** A hash of this load's calls so far. Null if the picture may depend on anything else. */
export function drawingHash(page: Page): Promise<number | null> {
  return page.evaluate((key) => Reflect.get(window, Symbol.for(key))(), KEY);
}

function inPage(key: string): void {
  /** A larger array is most likely a WebAssembly heap, of which a call uses a little. */
  const MOST_BYTES = 2 ** 24 - 1;
  const float = new Float64Array(1);
  const halves = new Int32Array(float.buffer);
  const ids = new WeakMap<object, number>();
  const wrapped = new WeakSet<object>();
  /** The images and letters whose pixels are in the hash already. */
  const [images, letters] = [new WeakMap<object, string>(), new Set<string>()];
  let [count, isKnown, isInside] = [0, true, false];

  /** In an array, since a variable would hold each new value as an object. */
  const hash = new Int32Array(1);

  function mix(word: number): void {
    const next = Math.imul((hash[0] as number) ^ word, 0x9e3779b1);
    hash[0] = ((next << 15) | (next >>> 17)) + 1;
  }

  function mixAll(words: Int32Array | Uint8Array): void {
    mix(words.length);
    for (let at = 0; at < words.length; at++) mix(words[at] as number);
  }

  function addId(object: object): void {
    if (!ids.has(object)) ids.set(object, ++count);
    add(ids.get(object));
  }

  function addPixels(
    width: number,
    height: number,
    draw: (to: CanvasText & CanvasTextDrawingStyles & CanvasDrawImage) => void,
  ): void {
    const context = new OffscreenCanvas(width, height).getContext("2d", {
      willReadFrequently: true,
    });
    if (context) draw(context);
    mixAll(new Int32Array(context?.getImageData(0, 0, width, height).data.buffer as ArrayBuffer));
  }

  function addImage(image: HTMLImageElement | ImageBitmap): void {
    const { currentSrc, complete, naturalWidth, naturalHeight } = image as HTMLImageElement;
    const [width, height] = [naturalWidth || image.width, naturalHeight || image.height];
    const version = `${currentSrc} ${complete}`;
    if (images.get(image) !== version && width * height > 0)
      addPixels(width, height, (context) => context.drawImage(image, 0, 0));
    images.set(image, version);
    add([image.width, image.height]);
    addId(image);
  }

  /** Another build may have another font of the same name, or a page that is written from the right. */
  function addText(context: CanvasRenderingContext2D, text: string): void {
    const { font } = context;
    const { width, actualBoundingBoxLeft: left } = context.measureText(text);
    add([width, left]);
    const face = `${font} ${document.fonts.check(font, text)}`;
    for (const letter of text) {
      if (letters.size === letters.add(face + letter).size) continue;
      addPixels(96, 96, (context) => Object.assign(context, { font }).fillText(letter, 8, 72));
    }
  }

  function add(value: unknown): void {
    if (typeof value === "number") {
      float[0] = value;
      mixAll(halves);
    } else if (Object(value) !== value) {
      const text = `${value}`;
      mix(text.length);
      for (let at = 0; at < text.length; at++) mix(text.charCodeAt(at));
    } else if (Array.isArray(value)) {
      mix(value.length);
      for (const item of value) add(item);
    } else if (ArrayBuffer.isView(value)) {
      const { buffer, byteOffset: at, byteLength: length } = value;
      if (length > MOST_BYTES) isKnown = false;
      else if ((at | length) & 3) mixAll(new Uint8Array(buffer, at, length));
      else mixAll(new Int32Array(buffer, at, length / 4));
    } else if (value instanceof ArrayBuffer) add(new Uint8Array(value));
    else if (value instanceof ImageData) add([value.width, value.data]);
    else if (value instanceof DOMMatrixReadOnly) add(value.toFloat64Array());
    else if (value instanceof HTMLImageElement || value instanceof ImageBitmap) addImage(value);
    else if (value instanceof HTMLCanvasElement || value instanceof OffscreenCanvas) {
      add([value.width, value.height]);
      addId(value);
    } else if (ids.has(value as object)) addId(value as object);
    else if (`${value}` === "[object Object]") add(JSON.stringify(value));
    else isKnown = false;
  }

  function trace(name: string, self: object, given: unknown[], call: () => unknown): unknown {
    if (isInside || !isKnown) return call();
    isInside = true;
    try {
      try {
        add(name);
        if (name === "getContext") add(self);
        else addId(self);
        add(given);
        // An SVG filter is a part of the document.
        if (name === "filter") isKnown &&= !`${given[0]}`.includes("url(");
        if (/^(fill|stroke)Text$/.test(name))
          addText(self as CanvasRenderingContext2D, `${given[0]}`);
      } catch {
        isKnown = false;
      }
      const result = call() as object;
      if (Object(result) !== result) return result;
      addId(result);
      if (name === "getExtension") wrap(Object.getPrototypeOf(result));
      // What is drawn through any other kind of context, or in a worker, is not seen.
      if (/^(getContext$|transferControl)/.test(name)) isKnown &&= /2d|webgl/.test(`${given[0]}`);
      return result;
    } finally {
      isInside = false;
    }
  }

  function wrap(prototype: object, wanted = /^(?!constructor$)/): void {
    if (wrapped.has(prototype)) return;
    wrapped.add(prototype);
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      const part = member.set ? "set" : "value";
      if (typeof member[part] !== "function" || !wanted.test(name)) continue;
      const traced = new Proxy(member[part], {
        apply: (native, self, given) =>
          trace(name, self, given, () => Reflect.apply(native, self, given)),
      });
      Object.defineProperty(prototype, name, { ...member, [part]: traced });
    }
  }

  const contexts = [
    CanvasRenderingContext2D,
    OffscreenCanvasRenderingContext2D,
    WebGLRenderingContext,
    WebGL2RenderingContext,
  ];
  for (const { prototype } of [...contexts, Path2D, CanvasGradient, CanvasPattern]) wrap(prototype);
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas])
    wrap(prototype, /^(width|height|getContext|transfer.*)$/);
  window.Path2D = new Proxy(Path2D, {
    construct: (native, given, subclass) =>
      trace("Path2D", [], given, () => Reflect.construct(native, given, subclass)) as object,
  });
  // How canvases are stacked is a matter of CSS.
  const read = (): number | null =>
    isKnown && document.querySelectorAll("canvas").length === 1 ? (hash[0] as number) : null;
  Reflect.set(window, Symbol.for(key), read);
}
