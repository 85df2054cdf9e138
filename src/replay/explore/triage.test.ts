import { expect, test } from "vitest";
import type { Failure } from "./failure.ts";
import { Triage } from "./triage.ts";

const at = { frame: 1, load: 0, time: 1 };
const error = (message: string): Failure => ({ kind: "error", message, ...at });
const file = (name: string): Failure => ({
  ...error(name),
  kind: "asset",
  url: `http://a/${name}`,
});

test("a failure is taken once, and not at all if it is to be ignored", () => {
  const triage = new Triage(["Save.json"]);
  const failures = [file("save.json"), error("slot 1"), error("slot 2"), file("a"), file("b")];
  expect(triage.sift(failures)).toEqual([
    { failure: error("slot 1"), note: "" },
    { failure: file("a"), note: " So did: /b." },
  ]);
  expect(triage.sift(failures)).toEqual([]);
});

test("missing files leave room for other findings, and are all named", () => {
  const triage = new Triage([]);
  expect([..."abcde"].flatMap((name) => triage.sift([file(name)]))).toHaveLength(3);
  expect(triage.warnings).toEqual(["More files failed to load: /d, /e."]);
});
