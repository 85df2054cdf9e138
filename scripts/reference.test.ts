import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { referenceText } from "./reference-text.ts";

test("docs/reference.md matches the declarations", () => {
  const written = readFileSync(new URL("../docs/reference.md", import.meta.url), "utf8");
  expect(written.replaceAll("\r\n", "\n"), "Run `npx tsx scripts/reference.ts`.").toBe(
    referenceText(),
  );
});
