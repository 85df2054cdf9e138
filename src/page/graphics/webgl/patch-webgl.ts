import { replaceMethod } from "../../platform/patch.ts";
import type { Gl, GlMethod } from "./gl.ts";

/** One method of a context or of an extension. */
export interface Original {
  /** Without an extension's suffix, as WebGL 2 has it. */
  name: string;
  method: GlMethod;
}

/** Takes the calls of a context and of its extensions. */
export interface Interceptor {
  call(original: Original, owner: object, parameters: unknown[]): unknown;
}

const originals = new Map<object, Map<string, Original>>();
const interceptors = new WeakMap<object, Interceptor>();

/**
 * Patches WebGL's prototypes before the game runs. Whatever the game wraps around them, before or
 * after it makes a context, then sees each call when it is made, and none of ours.
 */
export function patchWebGl(wanted: (name: string) => boolean): void {
  function patch(prototype: object): void {
    if (originals.has(prototype)) return;
    const methods = new Map<string, Original>();
    originals.set(prototype, methods);
    for (const key of Object.getOwnPropertyNames(prototype)) {
      // Constants are in capitals.
      if (key < "a" || key === "constructor") continue;
      const method = Object.getOwnPropertyDescriptor(prototype, key)?.value;
      if (typeof method !== "function") continue;
      const original = { name: key.replace(/(ANGLE|OES|WEBGL|EXT|OVR)$/, ""), method };
      methods.set(key, original);
      if (key === "getExtension") replaceMethod(prototype, key, adopting(method));
      else if (wanted(original.name)) replaceMethod(prototype, key, intercepting(original));
    }
  }

  /** An extension's class is no global, so it is patched when one is first given out. */
  const adopting = (method: GlMethod): GlMethod =>
    ({
      method(this: object, ...parameters: unknown[]): unknown {
        const extension = Reflect.apply(method, this, parameters);
        const interceptor = interceptors.get(this);
        if (!extension) return extension;
        patch(Object.getPrototypeOf(extension));
        if (interceptor) interceptors.set(extension, interceptor);
        return extension;
      },
    }).method;

  patch(WebGLRenderingContext.prototype);
  patch(WebGL2RenderingContext.prototype);
}

function intercepting(original: Original): GlMethod {
  return {
    method(this: object, ...parameters: unknown[]): unknown {
      const interceptor = interceptors.get(this);
      if (interceptor) return interceptor.call(original, this, parameters);
      return Reflect.apply(original.method, this, parameters);
    },
  }.method;
}

export function intercept(gl: Gl, interceptor: Interceptor): void {
  interceptors.set(gl, interceptor);
}

/** The context with the browser's own methods, for calls that neither we nor the game should see. */
export function unpatched(gl: Gl): Gl {
  const methods = originals.get(Object.getPrototypeOf(gl)) ?? [];
  return Object.fromEntries(
    [...methods].map(([key, { method }]) => [key, method.bind(gl)]),
  ) as never;
}

export function originalOf(gl: Gl, name: string): Original {
  return originals.get(Object.getPrototypeOf(gl))?.get(name) as Original;
}
