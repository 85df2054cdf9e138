import { expect, test } from "vitest";
import { trackProxies } from "./inspection.ts";
import { formatLine } from "./log-format.ts";

trackProxies();

class Hero {
  _secret = 1;
  x = 2;
  label = "Ada";
}

test.each([
  [
    ["%c%s has %d lives, %f%%", "color: red", "Ada", 3.5, "1.5", undefined],
    "Ada has 3 lives, 1.5% undefined",
  ],
  [
    [
      {
        get id() {
          return 1;
        },
        toJSON() {},
      },
    ],
    `{"id":"[Getter]","toJSON":"[Function toJSON]"}`,
  ],
  [[new Proxy(new Proxy({ lives: [3] }, {}), { get: () => 0 })], `{"lives":[3]}`],
  [[new Hero()], `{"[class]":"Hero","label":"Ada","x":2,"_secret":1}`],
  [[new Map([["a", new Set([1n])]]), Uint8Array.of(7), /a/g], `{"a":["1n"]} [7] /a/g`],
  [[new Map([[{ a: 1 }, 2]])], `[[{"a":1},2]]`],
  [[new globalThis.Date(0), Promise.resolve()], "1970-01-01T00:00:00.000Z [Promise]"],
  [[{ why: new RangeError("far") }], `{"why":{"name":"RangeError","message":"far"}}`],
])("a line shows what was logged: %#", (values, message) => {
  expect(formatLine(values)).toEqual({ message });
});

test("an error brings its stack and its causes", () => {
  expect(formatLine(["Failed:", new Error("outer", { cause: new TypeError("inner") })])).toEqual({
    message: "Failed: Error: outer",
    stack: expect.stringMatching(/^Error: outer\n +at .*Caused by: TypeError: inner/s),
  });
});

test("a huge object is cut short", () => {
  expect(formatLine([new Array(1e9)]).message).toMatch(/^\[null,.{300,600} more"\]$/);
});
