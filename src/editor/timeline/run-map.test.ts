import fc from "fast-check";
import { expect, test } from "vitest";
import { momentsOf, RunMap } from "./run-map.ts";

test("each frame of each load has an offset of its own, in order", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(5), { minLength: 1, maxLength: 5 }), (ends) => {
      const map = new RunMap(ends, { load: 0, frame: 0 });
      const all = ends.flatMap((end, load) =>
        Array.from({ length: end + 1 }, (_, frame) => ({ load, frame })),
      );
      expect(all.map((position) => map.offsetOf(position))).toEqual([...all.keys()]);
      expect([...all.keys()].map((offset) => map.positionAt(offset))).toEqual(all);
      expect([map.positionAt(-3), map.positionAt(99)]).toEqual([all[0], all.at(-1)]);
    }),
    { seed: 1 },
  );
});

test("the present counts before the recording has it", () => {
  expect(new RunMap([10], { load: 1, frame: 4 }).ends).toEqual([10, 4]);
});

test("presses, marks and errors are moments, and moves and checkpoints are not", () => {
  const entries = [
    [1, 5, 5],
    [1, "by", 2, 2],
    { frame: 2, input: { key: "Space", action: "down" } },
    { frame: 3, checkpoint: { random: 0, scene: 0 } },
    { frame: 4, mark: "boss" },
    { frame: 5, error: { frame: 4, message: "Oops" } },
  ];
  expect(momentsOf({ loads: [{ entries: [] }, { entries }] })).toEqual([
    { load: 1, frame: 2, kind: "input", text: "Space down" },
    { load: 1, frame: 4, kind: "mark", text: "boss" },
    { load: 1, frame: 5, kind: "error", text: "Oops" },
  ]);
});
