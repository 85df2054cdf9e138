import { seededRandom } from "../../../util/seeded-random.ts";
import { around, replaceMethod } from "../../platform/patch.ts";
import type { SourceHost } from "../source.ts";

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
