import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { catalogEntryOf } from "../common/catalog-entry.ts";
import { target } from "../protocol/commands/target.ts";
import { tokenize } from "../util/tokenizer.ts";
import { bindArgv } from "./argv.ts";

const entry = catalogEntryOf({
  name: "edit",
  description: "Edits.",
  args: z.object({
    count: z.number().optional(),
    text: z.string(),
    value: z.unknown().optional(),
    target: target().optional(),
    dry_run: z.boolean().default(false),
    sizes: z.array(z.number()).optional(),
    nickname: z.string().nullish(),
  }),
});
const bind = (line) =>
  bindArgv(
    entry,
    tokenize(line).tokens.map(({ text }) => text),
  );
const problems = (line) => {
  try {
    return bind(line);
  } catch ({ details }) {
    return details.problems;
  }
};

test.each([
  ["5 -1.5", { text: "5", count: -1.5 }],
  ["--text a -2 true", { text: "a", count: -2, value: true }],
  ["--text=--a=b --count -1e3", { text: "--a=b", count: -1000 }],
  ["-- --a", { text: "--a" }],
  [`--text '{"a":1}'`, { text: '{"a":1}' }],
  ["--DRY-RUN hello", { dry_run: true, text: "hello" }],
  ["--dry_run False", { dry_run: false }],
  ["--dry_run 0", { dry_run: false }],
  ["--target 12 --value Ended", { target: 12, value: "Ended" }],
  ["--target /Level/Player --value null", { target: "/Level/Player", value: null }],
  [`--target '{"guid":"7"}' --value '[1,2]'`, { target: { guid: "7" }, value: [1, 2] }],
  [`--target '"12"' --value 007`, { target: "12", value: "007" }],
  ["--value 0xff0000 --nickname null", { value: 0xff0000, nickname: null }],
  ["--value '[Boss] hi' --nickname 5", { value: "[Boss] hi", nickname: "5" }],
  ["--value '' --count ''", { value: "", count: "" }],
  ["--sizes 1,2", { sizes: [1, 2] }],
])("%s binds by the parameters' types", (line, parameters) => {
  expect(bind(line)).toEqual(parameters);
});

test.each([
  ["a --target '{label: x}'", "target", "Not JSON"],
  ["a --value '[1e999]'", "value", "too large"],
  ["a --count 1 --COUNT 2", "count", "given twice"],
  ["a --count --dry_run", "count", "Needs a value"],
  ["a 1 2 3 true 4 b extra", "", "Too many values"],
])("%s is refused", (line, path, message) => {
  expect(problems(line)).toEqual([{ path, message: expect.stringContaining(message) }]);
});

test("a huge wrong line gets a bounded list of problems", () => {
  expect(problems("--nope ".repeat(140_000))).toHaveLength(50);
});

test("any text and any JSON value reach their parameters as they were", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.jsonValue(), (text, value) => {
      const json = JSON.stringify(value);
      expect(bindArgv(entry, [`--text=${text}`, "--value", json])).toEqual({
        text,
        value: JSON.parse(json),
      });
    }),
    { seed: 1, numRuns: 500 },
  );
});
