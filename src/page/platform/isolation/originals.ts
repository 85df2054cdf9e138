// The browser's own globals, saved as the runtime starts.
//
// A game's classic script can replace any of them just by declaring `function Map() {}` or
// `var scrollX`. If one ran before the runtime, the original is recovered here too. The build does
// not rewrite this file, so it reaches every global through `window`, which cannot be replaced.
import { NATIVES_KEY } from "../../../protocol/page-names.ts";

type Table = Record<PropertyKey, unknown>;

const page = window as unknown as Table;
const Objects = {}.constructor as ObjectConstructor;
const { create, defineProperty, getPrototypeOf, setPrototypeOf } = Objects;
const Symbols = Objects.getOwnPropertySymbols(getPrototypeOf([]))[0]?.constructor as typeof Symbol;
const sourceOf = getPrototypeOf(create).toString as () => string;

// Kept on the page, so that the editor, which loads after the game, gets the same ones.
page[Symbols.for(NATIVES_KEY)] ??= create(null);
export const originals = page[Symbols.for(NATIVES_KEY)] as Table;

/** Adds a global such as `Map` or `scrollX`, or a method such as `JSON.parse`, to `originals`. */
export function save(path: string): void {
  if (path in originals) return;
  const [name = "", method] = path.split(".");
  if (method) originals[path] = originalMethod(name, method);
  else if (/^[A-Z]/.test(name)) originals[name] = originalClass(name);
  else defineProperty(originals, name, windowMember(name));
}

export function original(path: string): unknown {
  save(path);
  return originals[path];
}

function originalMethod(ownerName: string, name: string): unknown {
  const owner = original(ownerName) as Table;
  const found = owner[name];
  const method = !found || isIntact(found, name) ? found : (spare(ownerName)?.[name] ?? found);
  return typeof method === "function" ? method.bind(owner) : undefined;
}

/** A class, or a namespace such as `JSON`. */
function originalClass(name: string): unknown {
  const found = page[name];
  if (!(name in page) || isIntact(found, name)) return found;
  if (name === "Promise") return (async () => {})().constructor;
  // Only this page's own class will do for `instanceof`, and its subclasses still lead to it.
  for (const other of Objects.getOwnPropertyNames(page)) {
    let ancestor = descriptorOf(page, other)?.value;
    for (; typeof ancestor === "function"; ancestor = getPrototypeOf(ancestor)) {
      if (isNative(ancestor, name)) return ancestor;
    }
  }
  return spare(name) ?? found;
}

/** A function or a live value of the window, made to work without it as `this`. */
function windowMember(name: string): PropertyDescriptor {
  // A worker inherits most of what a window has as its own.
  const found =
    descriptorOf(page, name) ?? descriptorOf(getPrototypeOf(getPrototypeOf(page)), name);
  const isKept = !found || isIntact(found.get ?? found.value, found.get?.name ?? name);
  const other = isKept ? undefined : spareWindow();
  const { get, value } = (other && descriptorOf(other, name)) ?? found ?? create(null);
  const bound = typeof value === "function" ? value.bind(page) : value;
  return setPrototypeOf(get ? { get: get.bind(page) } : { value: bound }, null);
}

function descriptorOf(owner: object, name: string): PropertyDescriptor | undefined {
  const descriptor = Objects.getOwnPropertyDescriptor(owner, name);
  return descriptor && setPrototypeOf(descriptor, null);
}

/** Before the page's first script, only a test's own mock can be in an original's place. It stays. */
function isIntact(value: unknown, name: string): boolean {
  return document.scripts.length === 0 || isNative(value, name);
}

function isNative(value: unknown, name: string): boolean {
  if (!value) return false;
  if (typeof value !== "function") return (value as Table)[Symbols.toStringTag] === name;
  return value.name === name && /\{\s+\[native code\]\s+\}$/.test(sourceOf.call(value));
}

function spare(name: string): Table | undefined {
  return spareWindow()?.[name] as Table | undefined;
}

let frame: HTMLIFrameElement | undefined;

/**
 * The untouched window of a hidden iframe. It stays in the page, since some of its classes stop
 * working once it is removed.
 */
function spareWindow(): Table | undefined {
  if (!frame) {
    const host = document.createElement("template");
    const holder = host.appendChild(document.createElement("div"));
    frame = holder.attachShadow({ mode: "closed" }).appendChild(document.createElement("iframe"));
    document.documentElement.append(host);
  }
  return (frame.contentWindow ?? undefined) as Table | undefined;
}
