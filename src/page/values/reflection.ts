import { isReachable } from "../../common/member-names.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { descriptorOf } from "../platform/patch.ts";

/** The `prototype` of a `class` is read-only, unlike that of a plain function. */
export function isClass(value: object): boolean {
  return Object.getOwnPropertyDescriptor(value, "prototype")?.writable === false;
}

export function isWriteOnly(object: object, name: string): boolean {
  const descriptor = descriptorOf(object, name);
  return descriptor?.set !== undefined && descriptor.get === undefined;
}

/** The key of the map's entry that a segment names. A segment is text, where a key may be a number. */
export function mapKeyFor(holder: unknown, segment: string): string | number | undefined {
  if (!(holder instanceof Map)) return undefined;
  if (holder.has(segment)) return segment;
  const number = Number(segment);
  return /^-?\d+(\.\d+)?$/.test(segment) && holder.has(number) ? number : undefined;
}

/** A segment in the Unicode form, composed or decomposed, in which the holder has it. */
export function spellingIn(holder: unknown, segment: string): string {
  if (!/[^ -~]/.test(segment)) return segment;
  const has = (name: string): boolean =>
    mapKeyFor(holder, name) !== undefined || name in Object(holder);
  return [segment, segment.normalize("NFC"), segment.normalize("NFD")].find(has) ?? segment;
}

/** The public fields and getters. Those of the object's own class come before its bases'. */
export function memberNames(object: object, privateMembers = false): string[] {
  if (Array.isArray(object) || ArrayBuffer.isView(object) || object instanceof String) {
    const { length } = object as ArrayLike<unknown>;
    return [
      "length",
      ...Array.from({ length: Math.min(length, LIMITS.members.listedKeys) }, (_, at) => `${at}`),
    ];
  }
  const names = new Set<string>();
  for (const key of object instanceof Map ? object.keys() : []) {
    if (typeof key !== "object" && names.add(String(key)).size >= LIMITS.members.listedKeys) break;
  }
  for (
    let holder = object;
    holder && !isBuiltInBase(holder);
    holder = Object.getPrototypeOf(holder)
  ) {
    for (const [name, { get, set, value }] of Object.entries(
      Object.getOwnPropertyDescriptors(holder),
    )) {
      const ownOfFunction = typeof holder === "function" && (name === "name" || name === "length");
      if (!ownOfFunction && (get || (!set && typeof value !== "function"))) names.add(name);
    }
  }
  return [...names].filter((name) => isReachable(name, privateMembers));
}

/** Source that may change something, as a getter of the next id or random number does. */
const WRITES =
  /\+\+|--|this\.[#\w$]+\(|this\.[#\w$.]+\s*[-+*/%^|&?]{0,2}=(?!=)|\.(?:shift|pop|push|splice|next|random)\(/;

/** Source that does change something. `WRITES` also takes in caches and calls, which most engines' getters have. */
const CHANGES =
  /\.[#\w$]+\s*[-+*/%^]=|\bthis\.[#\w$.]+\.(?:shift|pop|push|splice|next)\(|\.random\(/;
const COUNTED = /([#\w$.\]]+)(?:\+\+|--)|(?<!["'`])(?:\+\+|--)([#\w$.]+)/g;

/** Whether to read this member would count something up, take from a list or roll a die. */
export function changesWhenRead(object: object, name: string): boolean {
  const source = String(descriptorOf(object, name)?.get ?? "");
  const locals = source.match(/\b(?:let|var)\s[^;]*/g)?.flatMap((line) => line.split(/[\s,=]+/));
  const counted = [...source.matchAll(COUNTED)].map(([, before, after]) => `${before ?? after}`);
  return (
    CHANGES.test(source) || counted.some((name) => name.includes(".") || !locals?.includes(name))
  );
}

/** Names of public getters that seem only to read, and of those among them that read a `#private` member. */
type Getters = Record<"all" | "ofPrivate", string[]>;

const gettersByPrototype = new WeakMap<object, Getters>();

export function gettersOf(prototype: object): Getters {
  let getters = gettersByPrototype.get(prototype);
  if (!getters) {
    const getterOf = (name: string): unknown => descriptorOf(prototype, name)?.get;
    const all = memberNames(prototype).filter(
      (name) => getterOf(name) && !WRITES.test(String(getterOf(name))),
    );
    getters = { all, ofPrivate: all.filter((name) => String(getterOf(name)).includes(".#")) };
    gettersByPrototype.set(prototype, getters);
  }
  return getters;
}

function isBuiltInBase(holder: object): boolean {
  return holder === Object.prototype || holder === Function.prototype;
}

/** The DOM, the browser's other objects and prototypes: shared things that are no game's state. */
export function isPlatformObject(value: unknown): boolean {
  if (Object(value) !== value || value instanceof Map || ArrayBuffer.isView(value)) return false;
  if (typeof value === "function")
    return /\[native code\]\s*\}$/.test(Function.prototype.toString.call(value));
  const object = value as { [Symbol.toStringTag]?: unknown };
  if (Object.hasOwn(object, "constructor") && object.constructor?.prototype === object) return true;
  const tag = object[Symbol.toStringTag];
  // A game's class may extend EventTarget, and its fields are the game's.
  return typeof tag === "string" && tag !== "EventTarget" && tag in globalThis;
}
