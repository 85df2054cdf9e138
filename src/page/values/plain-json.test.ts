import fc from "fast-check";
import { expect, test } from "vitest";
import { toPlainJson } from "./plain-json.ts";

const nobody = { identityIfKnown: () => undefined, typeOf: (value) => value.constructor.name };
const settings = { seed: 1, numRuns: 500 };

const fail = () => {
  throw new Error("no");
};
const AWKWARD = [
  Symbol("s"),
  fail,
  new Error("outer", { cause: new Error("inner") }),
  new Proxy({}, { ownKeys: fail, get: fail, has: fail }),
  Object.defineProperty({}, "broken", { get: fail, enumerable: true }),
  { toJSON: () => ({ toJSON: fail }) },
  new Array(1e9),
  "\u0000".repeat(10_000),
  10n ** 5000n,
  Array.from({ length: 5000 }).reduce((inner) => [inner, inner], []),
];
// Behind a getter, since fast-check looks into the values that it hands out.
const awkward = fc
  .nat(AWKWARD.length - 1)
  .map((index) =>
    Object.defineProperty({}, "odd", { get: () => AWKWARD[index], enumerable: true }),
  );
const anything = fc.anything({
  values: [
    fc.boolean(),
    fc.double(),
    fc.string({ unit: "binary" }),
    fc.constant(undefined),
    awkward,
  ],
  withBigInt: true,
  withDate: true,
  withMap: true,
  withSet: true,
  withTypedArray: true,
  withSparseArray: true,
  withNullPrototype: true,
});

test("any value becomes JSON of a bounded length", () => {
  fc.assert(
    fc.property(anything, fc.integer({ min: 50, max: 2000 }), (value, length) => {
      const cycle = { value };
      cycle.self = [cycle];
      const plain = toPlainJson(cycle, nobody, length);
      const json = JSON.stringify(plain);
      expect(JSON.stringify(JSON.parse(json))).toBe(json);
      // An escape takes six characters, and each open level still says how much it left out.
      expect(json.length).toBeLessThan(6 * length + 1000);
    }),
    settings,
  );
});

test("JSON that fits comes through unchanged", () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 8 }), (value) => {
      expect(JSON.stringify(toPlainJson(value, nobody))).toBe(JSON.stringify(value));
    }),
    settings,
  );
});

test("private state shows through its getters, under the name of its class", () => {
  let otherReads = 0;
  class Vector {
    #x = 3;
    get x() {
      return this.#x;
    }
    get opposite() {
      return new Vector();
    }
  }
  class Wallet extends EventTarget {
    owner = "Ada";
    #gold = 5;
    get gold() {
      return this.#gold;
    }
    get spent() {
      return this.#gold--;
    }
    #take() {
      return this.#gold--;
    }
    get taken() {
      return this.#take();
    }
    get emptied() {
      this.#gold = 0;
      return true;
    }
    get costly() {
      return ++otherReads;
    }
  }
  class Sealed {}
  const vector = (opposite) => ({ "[class]": "Vector", x: 3, opposite });
  expect(toPlainJson([new Wallet(), new Sealed(), new Vector()], nobody)).toEqual([
    { "[class]": "Wallet", owner: "Ada", gold: 5 },
    { "[class]": "Sealed" },
    vector(vector(vector(vector("[Vector]")))),
  ]);
  expect(otherReads).toBe(0);
});
