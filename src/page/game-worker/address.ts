import { afterGetter, around, aroundConstructor } from "../platform/patch.ts";

const PARTS = "href origin protocol host hostname port pathname search hash".split(" ");
const CLASSES = ["Request", "Worker", "WebSocket", "WebSocketStream", "EventSource"];
const CACHE_METHODS = ["add", "addAll", "delete", "keys", "match", "matchAll", "put"];

/** The worker was started on a script of ours. This gives it the address of the game's script back. */
export function restoreAddress(href: string): void {
  const url = new URL(href);
  const { prototype } = Reflect.get(globalThis, "WorkerLocation");
  for (const part of PARTS) afterGetter(prototype, part, () => Reflect.get(url, part));
  around(prototype, "toString", () => href);
  // Nothing is relative to a blob or a data URL.
  if (href.startsWith("http")) resolveAgainst(href);
}

function resolveAgainst(base: string): void {
  /** What is no valid address is left for the browser to refuse. */
  const resolve = (given: unknown): unknown => {
    if (Array.isArray(given)) return given.map(resolve);
    const isAddress = given !== undefined && !(given instanceof Request);
    return isAddress && URL.canParse(`${given}`, base) ? new URL(`${given}`, base).href : given;
  };
  const resolving = <Result>(call: () => Result, parameters: unknown[], index = 0): Result => {
    if (index < parameters.length) parameters[index] = resolve(parameters[index]);
    return call();
  };
  const patch = (owner: object | undefined, name: string, index?: number): void =>
    around(owner, name, (call, _, parameters) => resolving(call, parameters, index));

  patch(globalThis, "fetch");
  patch(Response, "redirect");
  patch(XMLHttpRequest.prototype, "open", 1);
  patch(globalThis.CacheStorage?.prototype, "match");
  for (const name of CACHE_METHODS) patch(globalThis.Cache?.prototype, name);
  for (const name of CLASSES)
    aroundConstructor(name, (construct, given) => resolving(construct, given));
  around(globalThis, "importScripts", (call, _, parameters) => {
    parameters.splice(0, Infinity, ...parameters.map(resolve));
    return call();
  });
  aroundConstructor("FontFace", (construct, parameters) => {
    const absolute = (_: string, _quote: string, path: string): string =>
      `url(${JSON.stringify(resolve(path))})`;
    if (typeof parameters[1] === "string")
      parameters[1] = parameters[1].replace(/url\(\s*(["']?)(.*?)\1\s*\)/g, absolute);
    return construct();
  });
}
