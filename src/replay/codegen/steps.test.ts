import fc from "fast-check";
import { expect, test } from "vitest";
import { withEntries } from "../../protocol/recording.ts";
import { literal } from "./literal.ts";
import { callScript } from "./steps.ts";

const EMPTY = { storage: { local: {} }, loads: [{ end: 60, entries: [] }] };
const PLACES = [{ key: "KeyA" }, { key: "KeyB" }, { x: 1, y: 1 }, { x: 2, y: 2 }];

const entry = fc.oneof(
  {
    weight: 8,
    arbitrary: fc
      .tuple(fc.constantFrom(...PLACES), fc.constantFrom("down", "up"))
      .map(([place, action]) => ({ input: { ...place, action } })),
  },
  { weight: 1, arbitrary: fc.constant({ mark: "here" }) },
  { weight: 1, arbitrary: fc.constant({ command: "undo", parameters: {} }) },
);

/** What a game would get from the steps, by the rules of the input commands. */
function played(steps) {
  const got = [];
  let now = 1;
  const deliver = (events) => {
    const ups = [];
    const rest = events.map(({ frame, frames = 1, action, ...place }) => {
      if (!action) ups.push({ frame: frame + frames, input: { ...place, action: "up" } });
      expect(frame).toBeGreaterThan(now);
      return { frame, input: { ...place, action: action ?? "down" } };
    });
    got.push(...[...ups, ...rest].sort((a, b) => a.frame - b.frame));
  };
  for (const { mark, method, target, args: [first, second] = [] } of steps) {
    if (mark) got.push({ frame: now, mark });
    else if (method === "seek") now = first;
    else if (method === "step") now += first;
    else if (first === "undo") got.push({ frame: now + 1, command: first, parameters: second });
    else if (method === "call") {
      deliver(second.timeline.events);
      expect(second.timeline.end).toBeGreaterThanOrEqual(Math.max(now, got.at(-1).frame - 1));
      now = second.timeline.end;
    } else {
      const { action, frames = action ? 0 : 1, force } = (target ? first : second) ?? {};
      if (target && !force) now += 2;
      const place = method === "press" ? { key: first } : (target?.where ?? first);
      deliver([{ ...place, action, frame: now + 1, frames }]);
      now += 1 + frames;
    }
  }
  return { got, now };
}

test("a script gives the game the recording's events, each on its frame and in order", () => {
  const timed = fc.tuple(fc.integer({ min: 2, max: 60 }), entry);
  const property = fc.property(fc.array(timed, { maxLength: 25 }), (pairs) => {
    const entries = pairs
      .map(([frame, what]) => ({ frame, ...what }))
      .sort((a, b) => a.frame - b.frame || Number("mark" in a) - Number("mark" in b));
    const clickAt = (_, frame) => {
      const points = entries.filter((each) => each.frame === frame && each.input?.x);
      const { x, y } = points[0]?.input ?? {};
      return points.length === 1 ? { target: { where: { x, y } }, isStill: true } : undefined;
    };
    const { steps } = callScript(withEntries(EMPTY, entries), { clickAt });
    expect(played(steps)).toEqual({ got: entries, now: 60 });
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("any data comes back from its code as it was", () => {
  const tricky = fc.constant(JSON.parse('{"__proto__": {"a": "*/ `\\u2028\\"); //"}}'));
  const property = fc.property(
    fc.oneof(tricky, fc.jsonValue({ stringUnit: "binary" })),
    (value) => {
      expect(JSON.stringify(new Function(`return ${literal(value)}`)())).toBe(
        JSON.stringify(value),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
