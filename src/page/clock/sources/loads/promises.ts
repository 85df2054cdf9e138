import { afterGetter, around } from "../../../platform/patch.ts";
import type { LoadName } from "../../load-name.ts";
import type { Loads } from "../../loads.ts";
import type { SourceHost } from "../../source.ts";

const BODY_READERS = ["arrayBuffer", "blob", "bytes", "formData", "json", "text"];
const WASM_STEPS = ["compile", "compileStreaming", "instantiate", "instantiateStreaming"];
const CACHE_STEPS = ["add", "addAll", "delete", "has", "keys", "match", "matchAll", "open", "put"];
const COOKIE_STEPS = ["delete", "get", "getAll", "set"];
const CRYPTO_STEPS = [
  "decrypt",
  "deriveBits",
  "deriveKey",
  "digest",
  "encrypt",
  "exportKey",
  "generateKey",
  "importKey",
  "sign",
  "unwrapKey",
  "verify",
  "wrapKey",
];

/** By class, what a game asks of the browser or the GPU, mostly as it starts. None shows a prompt. */
const QUESTIONS = {
  FileSystemDirectoryHandle: ["getDirectoryHandle", "getFileHandle", "removeEntry", "resolve"],
  FileSystemFileHandle: ["createSyncAccessHandle", "createWritable", "getFile"],
  FileSystemWritableFileStream: ["seek", "truncate", "write"],
  GPU: ["requestAdapter"],
  GPUAdapter: ["requestDevice"],
  GPUBuffer: ["mapAsync"],
  GPUDevice: ["createComputePipelineAsync", "createRenderPipelineAsync"],
  GPUQueue: ["onSubmittedWorkDone"],
  IDBFactory: ["databases"],
  MediaCapabilities: ["decodingInfo"],
  Navigator: ["getBattery"],
  NavigatorUAData: ["getHighEntropyValues"],
  Permissions: ["query"],
  StorageManager: ["estimate", "getDirectory", "persisted"],
  XRSystem: ["isSessionSupported"],
};

/** Loads that end in a promise. */
export function promiseLoads({ loads }: SourceHost): void {
  function gate<This>(
    owner: object | undefined,
    names: string[],
    nameOf: (self: This, first: unknown) => LoadName,
  ): void {
    for (const name of names) {
      around<This>(owner, name, (call, self, [first]) =>
        loads.track(nameOf(self, first), call() as Promise<unknown>),
      );
    }
  }

  gate(globalThis, ["fetch"], (_, to) => ["fetch", to instanceof Request ? to.url : to]);
  gate(globalThis, ["createImageBitmap"], () => "createImageBitmap");
  gate(Blob.prototype, BODY_READERS, () => "reading a Blob");
  gate(WebAssembly, WASM_STEPS, () => "compiling WebAssembly");
  gate(OffscreenCanvas.prototype, ["convertToBlob"], () => "convertToBlob");
  gate<FontFace>(FontFace.prototype, ["load"], ({ family }) => `the font ${family}`);
  gate(
    Object.getPrototypeOf(document.fonts ?? Reflect.get(globalThis, "fonts")),
    ["load"],
    (_, font) => `the font ${font}`,
  );
  gate<HTMLImageElement>(globalThis.HTMLImageElement?.prototype, ["decode"], ({ src }) => [
    "decoding",
    src,
  ]);
  gate(globalThis.CacheStorage?.prototype, CACHE_STEPS, () => "the Cache API");
  gate(globalThis.Cache?.prototype, CACHE_STEPS, () => "the Cache API");
  gate(Reflect.get(globalThis, "CookieStore")?.prototype, COOKIE_STEPS, () => "cookieStore");
  gate(globalThis.SubtleCrypto?.prototype, CRYPTO_STEPS, () => "crypto.subtle");
  gate(globalThis.OfflineAudioContext?.prototype, ["startRendering"], () => "rendering audio");
  gate(globalThis.Worklet?.prototype, ["addModule"], (_, url) => ["the worklet", url]);
  for (const [owner, names] of Object.entries(QUESTIONS))
    gate(Reflect.get(globalThis, owner)?.prototype, names, () => `an answer from ${owner}`);
  around<object>(WritableStream.prototype, "close", (call, stream) => {
    const closing = call() as Promise<unknown>;
    // Any other stream may wait for the game's own code.
    return "truncate" in Object(stream) ? loads.track("saving a file", closing) : closing;
  });
  gateBodies(loads);
  gateAudio(loads);
}

function gateBodies(loads: Loads): void {
  const nameOf = ({ url }: Response): LoadName =>
    url ? ["the body of", url] : "the body of a Response";
  for (const name of BODY_READERS) {
    around<Response>(Response.prototype, name, (call, response) => {
      const reading = call() as Promise<unknown>;
      if (response.url) return loads.track(nameOf(response), reading);
      // A response that the game made may be fed by later loads, so it cannot stand in their way.
      return reading.finally(loads.hold(nameOf(response)));
    });
  }

  const bodies = new WeakMap<object, LoadName>();
  afterGetter<Response, object | null>(Response.prototype, "body", (stream, response) => {
    if (stream) bodies.set(stream, nameOf(response));
    return stream;
  });
  around<ReadableStream>(ReadableStream.prototype, "pipeThrough", (call, stream) => {
    const [piped, name] = [call() as ReadableStream, bodies.get(stream)];
    if (name) bodies.set(piped, name);
    return piped;
  });
  around<ReadableStream>(ReadableStream.prototype, "getReader", (call, stream) => {
    const [reader, name] = [call() as ReadableStreamDefaultReader, bodies.get(stream)];
    if (name) reader.closed.finally(loads.hold(name)).catch(() => {});
    return reader;
  });
}

function gateAudio(loads: Loads): void {
  around(globalThis.BaseAudioContext?.prototype, "decodeAudioData", (call, _, parameters) => {
    const [decoded, failed] = parameters.splice(1) as (((value: unknown) => void) | undefined)[];
    const decoding = loads.track("decodeAudioData", call() as Promise<unknown>);
    if (decoded || failed) decoding.then(decoded, failed);
    return decoding;
  });
}
