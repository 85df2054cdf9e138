import fc from "fast-check";
import { pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const GAME = pixiGame(`box("Square", 0xff0000);
  Object.assign(state, { count: 3, text: "abc", on: true, none: null, big: 5n, list: [1], map: new Map([["a", 1]]), run() {} });
  Object.defineProperty(state, "broken", { get() { throw new Error("broken"); } });
  state.self = state;`);

const names = [
  "count",
  "text",
  "on",
  "none",
  "big",
  "list",
  "map.a",
  "self",
  "run",
  "broken",
  "no",
];
const OPS = ["equals", "notEquals", "greaterThan", "lessOrEqual", "contains", "matches", "changed"];
const KEYS = [
  ...["member", "op", "value", "target", "findType", "is", "min_alpha", "for_frames"],
  ...["all", "any", "not", "sequence", "constructor", "__proto__", "toString", "All"],
];

const target = fc.constantFrom("/Square", 1e9, { label: "Square" }, { text: "none", nth: -1 });
const operand = fc.constantFrom(0, 3, -1.5, "3", "", "abc", "(", true, null);
const { valid } = fc.letrec((tie) => {
  const parts = fc.array(tie("valid"), { minLength: 1, maxLength: 3 });
  return {
    valid: fc.oneof(
      { maxDepth: 3 },
      fc.record({
        member: fc.constantFrom(...names).map((name) => `state.${name}`),
        op: fc.constantFrom(...OPS),
        value: operand,
      }),
      fc.record({ target, member: fc.constantFrom("x", "label"), value: operand }),
      fc.record({ target, is: fc.constantFrom("visible", "hidden", "clickable") }),
      fc.record({ expression: fc.constantFrom("state.on", "state.big", "no.such", "1 +", "") }),
      fc.record({ all: parts }),
      fc.record({ any: parts, for_frames: fc.nat(2) }),
      fc.record({ sequence: parts }),
      fc.record({ not: tie("valid") }),
    ),
  };
});

const objectsIn = (value) =>
  typeof value === "object" && value ? [value, ...Object.values(value).flatMap(objectsIn)] : [];

/** A valid condition in which one key, at any depth, is set to anything or dropped. */
const nearValid = fc
  .tuple(
    valid,
    fc.nat(),
    fc.option(fc.constantFrom(...KEYS), { freq: 2 }),
    fc.option(fc.jsonValue({ maxDepth: 1 }), { nil: undefined }),
  )
  .map(([whole, place, key, value]) => {
    const copy = structuredClone(whole);
    const objects = objectsIn(copy);
    const object = objects[place % objects.length];
    const own = Object.keys(object);
    Object.defineProperty(object, key ?? own[place % own.length], { value, enumerable: true });
    return copy;
  });

test("any JSON is refused with a path, or is a condition that ends in a state", async ({
  open,
  page,
}) => {
  const game = await open(GAME, { clock: "stepped" });
  const thrown = [];
  page.on("pageerror", (error) => thrown.push(error));
  const conditions = fc.sample(fc.oneof(fc.jsonValue(), valid, nearValid, nearValid), {
    seed: 1,
    numRuns: 1500,
  });
  const envelopes = await Promise.all(
    conditions.map((condition, index) =>
      game.exec("wait_for", { condition, timeout_frames: 2, tolerate_missing: index % 2 === 0 }),
    ),
  );
  // These are the words of an error that was not thrown on purpose.
  const ACCIDENT = /Cannot read properties|is not a function|is not iterable|'in' operator/;
  const isSound = ({ success, result, error, errorCode, details }) => {
    if (ACCIDENT.test(error ?? result.error)) return false;
    if (success) return Buffer.byteLength(JSON.stringify(result)) < 2048;
    const paths = (details?.problems ?? [details]).map((problem) => problem?.path);
    return errorCode !== "command_failed" && paths.every((path) => /^condition/.test(path));
  };
  const cases = envelopes.map((envelope, index) => ({ condition: conditions[index], envelope }));
  expect(cases.filter(({ envelope }) => !isSound(envelope)).slice(0, 5)).toEqual([]);
  expect(new Set(envelopes.map(({ result }) => result?.state ?? "refused"))).toEqual(
    new Set(["refused", "met", "timedOut", "failed"]),
  );
  expect(thrown).toEqual([]);
});
