import { expect, test } from "vitest";
import { compileExpression, compileScript } from "./compile.ts";

const values = { secret: { gold: 5 }, "MyGame.Boss": { count: 2 } };
const roots = { names: () => Object.keys(values), find: ([name]) => ({ value: values[name] }) };
const scope = { roots, options: { eval: true } };

test.each([
  ["1 + 1;", 2],
  ["{ gold: secret.gold } // a comment", { gold: 5 }],
  ["const twice = secret.gold * 2;\nreturn twice", 10],
  ["await (Promise.resolve(MyGame.Boss.count))", 2],
])("runs %j", async (code, result) => {
  expect(await compileScript(scope, code, true).run()).toEqual(result);
});

test("refuses code by the name of what is wrong", () => {
  const refusal = (errorCode) => expect.objectContaining({ errorCode });
  expect(() => compileExpression(scope, "1 +")).toThrow(refusal("syntax_error"));
  expect(() => compileExpression(scope, "let a = 1; a")).toThrow("has no value");
  expect(() => compileExpression({ roots, options: { eval: false } }, "1")).toThrow(
    refusal("eval_disabled"),
  );
  expect(compileExpression(scope, "secret = 1")).toThrow("is a root");
});
