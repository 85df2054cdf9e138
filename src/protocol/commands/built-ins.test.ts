import { expect, test } from "vitest";
import { z } from "zod";
import { BUILT_INS } from "./index.ts";
import "../options.ts";

test("loading the declarations builds no schema, and each is then built once", () => {
  // zod picks its language when the first schema is made.
  expect(z.config().localeError).toBeUndefined();
  for (const spec of BUILT_INS) expect(spec.args).toBe(spec.args);
  expect(z.config().localeError).toBeDefined();
});
