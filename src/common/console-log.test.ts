import { expect, test } from "vitest";
import { ConsoleLog } from "./console-log.ts";

test("a flood drops the oldest lines, but an error can still be asked for", () => {
  const log = new ConsoleLog("100");
  const add = (level, message) =>
    log.add({ seq: log.cursor + 1, frame: 0, level, source: "console", message });
  add("error", "first");
  for (let n = 1; n <= 5000; n++) add("log", `${n}`);
  const flood = log.read({ tail: 5000, since: 101 });
  expect(flood).toMatchObject({ dropped: 3000, omitted: 0, cursor: 5101 });
  expect(flood.entries.map(({ message }) => message)).toEqual(
    Array.from({ length: 2000 }, (_, n) => `${n + 3001}`),
  );
  expect(log.read({ tail: 9, level: "error" }).entries).toMatchObject([{ message: "first" }]);
  expect(log.read({ tail: 9, level: "error", since: 101 }).entries).toEqual([]);
  log.clear();
  expect(log.read({ tail: 9, level: "error" }).entries).toEqual([]);
});
