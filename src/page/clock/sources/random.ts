import { around, replaceMethod } from "../../platform/patch.ts";
import type { SourceHost } from "../source.ts";

/** A `Math.random` that depends on the seed alone: sfc32, which has a period of about 2^128. */
export function seededRandom(seed: number): () => number {
  let [a, b, c, counter] = [0, seed >>> 0, Math.floor(seed / 2 ** 32) >>> 0, 1];
  const next = (): number => {
    const sum = (((a + b) | 0) + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 2 ** 32;
  };
  // Seeds that are close together give similar first numbers.
  for (let round = 0; round < 16; round++) next();
  return next;
}

let draws = 0;

/** How often the game has called a seeded `Math.random`. */
export function randomDraws(): number {
  return draws;
}

export function mathRandom({ seed }: SourceHost): void {
  if (seed === undefined) return;
  const random = seededRandom(seed);
  replaceMethod(Math, "random", () => {
    draws++;
    return random();
  });
}

/** A stream of its own, so that a library which makes ids leaves `Math.random`'s numbers as they are. */
export function cryptoRandom({ seed }: SourceHost): void {
  if (seed === undefined) return;
  const random = seededRandom(-1 - seed);
  const below = (bound: number): number => Math.floor(random() * bound);
  // Each original runs first, to refuse a bad call.
  around(Crypto.prototype, "getRandomValues", (call) => {
    const array = call() as ArrayBufferView;
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (const index of bytes.keys()) bytes[index] = below(256);
    return array;
  });
  around(Crypto.prototype, "randomUUID", (call) => {
    call();
    return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) =>
      (place === "x" ? below(16) : 8 + below(4)).toString(16),
    );
  });
}
