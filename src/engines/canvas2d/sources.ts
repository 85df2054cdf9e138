/** Names the sources of `drawImage`, and follows them through blobs and bitmaps. */

import { sizeOf } from "../../page/platform/canvas2d/images.ts";
import { IDENTITY } from "../../page/platform/canvas2d/matrix.ts";
import { mirrors } from "../../page/platform/canvas2d/methods.ts";
import { State } from "../../page/platform/canvas2d/state.ts";
import { around } from "../../page/platform/patch.ts";
import { shortTextureName } from "../../page/scene/texture-names.ts";
import { DisplayList, DrawCall } from "./display-list.ts";
import { bitmapDisplayLists, displayListOf } from "./recorder.ts";

/** The texture name of an image that has neither a file nor an id. */
export const UNNAMED = "image";

const { then } = Promise.prototype;
const urls = new WeakMap<object, string>();
/** The bitmaps that this page has made of a file or a 2D canvas. */
const plainBitmaps = new WeakSet<object>();

/** Whether something drew it whose calls are not seen. */
export function isDrawnElsewhere(source: unknown): boolean {
  if (source instanceof ImageBitmap) return !plainBitmaps.has(source);
  const isCanvas = source instanceof HTMLCanvasElement || source instanceof OffscreenCanvas;
  return isCanvas && !mirrors.has(source);
}

export function followSources(): void {
  const onceMade = (promise: unknown, note: (made: object) => void): unknown =>
    Reflect.apply(then, promise, [
      (made: object): object => {
        note(made);
        return made;
      },
    ]);
  around<Response>(Response.prototype, "blob", (call, response) =>
    onceMade(call(), (blob) => urls.set(blob, response.url)),
  );
  around(globalThis, "createImageBitmap", (call, _, [given, ...crop]) => {
    const source = Object(given);
    const [url, inner] = [urlOf(source), displayListOf(source)];
    return onceMade(call(), (bitmap) => {
      if (!isDrawnElsewhere(source)) plainBitmaps.add(bitmap);
      if (url) urls.set(bitmap, url);
      if (!inner && crop.length < 4) return;
      // The bitmap is read as a canvas into which that part of the source has been drawn.
      const size = sizeOf(bitmap);
      const part = crop.length < 4 ? [0, 0, inner?.width, inner?.height] : crop.slice(0, 4);
      const area = [...part, 0, 0, ...size].map((side) => (typeof side === "number" ? side : 0));
      const draw = new DrawCall("image", new State(), IDENTITY, area, source, 0);
      draw.detail = inner;
      const displayList = new DisplayList([draw], bitmap as ImageBitmap);
      displayList.depth = inner?.depth ?? 0;
      displayList.hasWritten = inner?.hasWritten ?? false;
      displayList.isIncomplete = inner?.isIncomplete ?? false;
      bitmapDisplayLists.set(bitmap, displayList);
    });
  });
  around<OffscreenCanvas>(OffscreenCanvas.prototype, "transferToImageBitmap", (call, canvas) => {
    const [displayList, bitmap] = [displayListOf(canvas), call() as ImageBitmap];
    if (displayList) bitmapDisplayLists.set(bitmap, displayList);
    if (displayList) plainBitmaps.add(bitmap);
    mirrors.get(canvas)?.wipe(false);
    return bitmap;
  });
}

function urlOf(source: object): string | undefined {
  const hasUrl = source instanceof HTMLImageElement || source instanceof HTMLVideoElement;
  const url = hasUrl ? source.currentSrc : urls.get(source);
  return url && !/^(data|blob):/.test(url) ? url : undefined;
}

/** Most specific first: `sheet:x,y,width,height` for a part of a sheet, its URL, its element's id. */
export function namesOf(source: object, cell: readonly number[]): string[] {
  const id = source instanceof Element ? source.id : undefined;
  const names = [urlOf(source), id].filter((name): name is string => Boolean(name));
  if (names.length === 0) names.push(mirrors.has(source) ? "canvas" : UNNAMED);
  const part = cell.map(Math.round).join();
  if (part === [0, 0, ...sizeOf(source)].join()) return names;
  return [`${shortTextureName(names[0] as string)}:${part}`, ...names];
}
