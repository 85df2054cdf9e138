/**
 * Ways to look at the game's objects that run none of its code. A bare page runs no getter and no
 * Proxy trap for `console.log(object)`, and a game whose getter draws a random number would play
 * differently if the harness did.
 *
 * JavaScript cannot tell a Proxy from an object without setting off a trap, so each Proxy is noted
 * as the game makes it, and its target is read in its place.
 */
import { around, aroundConstructor } from "../platform/patch.ts";

/** What `peek` gives for a getter of the game's. */
const GETTER = "[Getter]";

const proxyTargets = new WeakMap<object, object>();
const sourceOf = Function.prototype.toString;

export function trackProxies(): void {
  around(globalThis.Proxy, "revocable", (call, _, [target]) => {
    const revocable = call() as { proxy: object };
    proxyTargets.set(revocable.proxy, target as object);
    return revocable;
  });
  aroundConstructor<object>("Proxy", (construct, [target]) => {
    const proxy = construct();
    proxyTargets.set(proxy, target as object);
    return proxy;
  });
}

export function withoutProxy(value: object): object {
  const target = proxyTargets.get(value);
  return target ? withoutProxy(target) : value;
}

/** The object, then each of its prototypes. */
function chainOf(value: object): object[] {
  const chain: object[] = [];
  for (let link = value; link; link = Object.getPrototypeOf(link)) {
    link = withoutProxy(link);
    // Through a Proxy, an object can be its own prototype.
    if (chain.includes(link)) break;
    chain.push(link);
  }
  return chain;
}

/** As `instanceof`. */
export function inherits(value: unknown, type: { prototype: object }): boolean {
  return Object(value) === value && chainOf(value as object).includes(type.prototype, 1);
}

/** Reads a property. A getter runs only if it is the browser's own, as a DOMException's `name` is. */
export function peek(value: object, key: PropertyKey): unknown {
  const chain = chainOf(value);
  for (const link of chain) {
    const property = Object.getOwnPropertyDescriptor(link, key);
    if (!property) continue;
    if (!property.get) return property.value;
    return isNative(property.get) ? Reflect.apply(property.get, chain[0], []) : GETTER;
  }
  return undefined;
}

/** The property's value, if it is a string that can be had without the game's code. */
export function peekText(value: object, key: PropertyKey): string | undefined {
  const text = peek(value, key);
  return typeof text === "string" && text !== GETTER ? text : undefined;
}

export function classNameOf(value: object): string | undefined {
  const type = peek(value, "constructor");
  return typeof type === "function" ? peekText(type, "name") : undefined;
}

export function isNative(value: unknown): value is () => unknown {
  if (typeof value !== "function" || proxyTargets.has(value)) return false;
  // A bound function of the game's hides its source in the same way.
  const name = Object.getOwnPropertyDescriptor(value, "name")?.value;
  if (typeof name !== "string" || name.startsWith("bound ")) return false;
  return /\[native code\]\s*\}$/.test(sourceOf.call(value));
}
