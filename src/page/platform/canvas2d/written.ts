/** Follows the words on a 2D canvas into the bitmaps, blobs, addresses and patterns that are made of it. */
import { around } from "../patch.ts";
import { mirrors } from "./methods.ts";

const MOST_URLS = 1000;

const { then } = Promise.prototype;
const inObjects = new WeakMap<object, string>();
const inUrls = new Map<string, string>();

/** The words that were painted into it. For a context, those of the patterns that it has made. */
export function writtenIn(image: unknown): string | undefined {
  if (image instanceof HTMLImageElement)
    return inUrls.size > 0 ? inUrls.get(keyOf(image.src)) : undefined;
  const own = image instanceof CanvasRenderingContext2D ? undefined : mirrors.get(image as object);
  return own?.listener?.written() ?? inObjects.get(image as object);
}

export function followWords(): void {
  const keep = <Made>(made: Made, words: string | undefined): Made => {
    if (!words || !made) return made;
    if (typeof made !== "string") inObjects.set(made, words);
    else if (inUrls.set(keyOf(made), words).size > MOST_URLS)
      inUrls.delete(inUrls.keys().next().value as string);
    return made;
  };
  const keepLater = (promise: unknown, words: string | undefined): unknown =>
    words ? Reflect.apply(then, promise, [(made: object): object => keep(made, words)]) : promise;
  const [canvas, offscreen] = [HTMLCanvasElement.prototype, OffscreenCanvas.prototype];
  around(canvas, "toDataURL", (call, self) => keep(call(), writtenIn(self)));
  around(canvas, "toBlob", (call, self, parameters) => {
    const [[callback], words] = [parameters, writtenIn(self)];
    if (words && typeof callback === "function")
      parameters[0] = (blob: Blob | null): unknown => callback(keep(blob, words));
    return call();
  });
  around(offscreen, "convertToBlob", (call, self) => keepLater(call(), writtenIn(self)));
  around(offscreen, "transferToImageBitmap", (call, self) => {
    const words = writtenIn(self);
    return keep(call(), words);
  });
  around(globalThis, "createImageBitmap", (call, _, [from]) => keepLater(call(), writtenIn(from)));
  around(URL, "createObjectURL", (call, _, [blob]) => keep(call(), writtenIn(blob)));
  around<object>(CanvasRenderingContext2D.prototype, "createPattern", (call, context, [from]) => {
    const [known = "", words = ""] = [writtenIn(context), writtenIn(from)];
    if (!known.includes(words)) keep(context, `${known} ${words}`);
    return call();
  });
}

/** A data URL is too long to keep. A PNG's ends in a checksum. */
function keyOf(url: string): string {
  return `${url.length} ${url.slice(-64)}`;
}
