import fc from "fast-check";
import { expect, test } from "vitest";
import { isReachable } from "../../common/member-names.ts";
import { parseMemberPath } from "./member-path.ts";

test("any text parses into public names or is refused as an invalid member", () => {
  const piece = fc.constantFrom(..."ab0 ._[]\"'()\n", "__proto__", "constructor");
  const property = fc.property(fc.oneof(fc.string({ unit: piece }), fc.string()), (path) => {
    let outcome: unknown;
    try {
      const names = parseMemberPath(path);
      outcome = names.length > 0 && names.every((name) => name !== "" && isReachable(name));
    } catch (thrown) {
      outcome = (thrown as { errorCode?: string }).errorCode;
    }
    expect([true, "invalid_member"]).toContain(outcome);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("any public names survive being written in brackets", () => {
  const name = fc
    .string({ minLength: 1 })
    .filter((text) => isReachable(text) && !text.includes('"'));
  const property = fc.property(fc.array(name, { minLength: 1 }), (names) => {
    expect(parseMemberPath(names.map((text) => `["${text}"]`).join(""))).toEqual(names);
  });
  fc.assert(property, { seed: 1 });
});
