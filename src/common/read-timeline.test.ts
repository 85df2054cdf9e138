import fc from "fast-check";
import { expect, test } from "vitest";
import { isCommandError } from "../protocol/command-error.ts";
import { keyOfCharacter, keysOf } from "../protocol/input/keys.ts";
import { readTimeline } from "./read-timeline.ts";

const seeded = { seed: 1, numRuns: 300 };
const frame = fc.nat(1000);
const point = { x: fc.nat(500), y: fc.nat(500) };
const key = fc.constantFrom("Space", "a", "Shift+KeyW", "+", "é", "ArrowUp");

const event = fc.oneof(
  fc.record({ frame, key, action: fc.constantFrom("press", "down", "up", "type") }),
  fc.record({ frame, ...point, action: fc.constantFrom("click", "move", "down", "up") }),
  fc.record({ frame, ...point, action: fc.constant("drag"), to: fc.record(point) }),
  fc.record({ frame, action: fc.constant("wheel"), delta_y: fc.integer() }),
  fc.record({
    frame,
    target: fc.record({ text: fc.stringMatching(/^[a-z<"]+$/) }),
    action: fc.constant("click"),
  }),
  fc.record({ frame, action: fc.constant("release") }),
);
const events = fc.array(event).map((list) => JSON.parse(JSON.stringify(list)));

function failureOf(given: unknown) {
  try {
    readTimeline(given);
    return undefined;
  } catch (thrown) {
    if (!isCommandError(thrown)) throw thrown;
    return thrown;
  }
}

test("a timeline reads the same as an object, as an editor's text and inside its envelope", () => {
  fc.assert(
    fc.property(
      events,
      fc.constantFrom("", "\uFEFF"),
      fc.constantFrom("\n", "\r\n"),
      (list, mark, lineEnd) => {
        const timeline = { version: 1, events: list };
        const text = `${mark}${JSON.stringify(timeline, null, "\t")}\n`.replaceAll("\n", lineEnd);
        expect(readTimeline(timeline).actions).toMatchObject(list);
        const answer = { success: true, command: "get_input_timeline", result: timeline };
        for (const form of [text, answer, JSON.stringify(answer)])
          expect(readTimeline(form)).toEqual(readTimeline(timeline));
      },
    ),
    seeded,
  );
});

test("the saved answer of a failed command is refused as that", () => {
  const failure = failureOf({ success: false, error: "No game is open." });
  expect(failure?.message).toContain('a command that failed: "No game is open."');
});

test("one broken entry refuses the timeline, by its index", () => {
  const broken = fc.constantFrom(
    ...[
      null,
      7,
      [],
      {},
      { frame: 0 },
      { key: "a" },
      { frame: 0.5, key: "a" },
      { frame: 1e7, key: "a" },
    ],
    ...[
      { key: "Nope" },
      { key: "a+" },
      { key: "a", x: 1, y: 1 },
      { key: "a", action: "drag" },
      { x: 1 },
    ]
      .concat([{ action: "press" }, { action: "wheel" }, { action: "release", key: "a" }])
      .concat([
        { x: 1, y: 1, action: "drag", to: { lable: "a" } },
        { x: 1, y: 1, finger: 1 },
      ])
      .map((fields) => ({ frame: 0, ...fields })),
  );
  fc.assert(
    fc.property(events, broken, events, (before, entry, after) => {
      const failure = failureOf({ version: 1, events: [...before, entry, ...after] });
      expect(failure?.errorCode).toBe("invalid_timeline");
      expect(failure?.message).toContain(`events[${before.length}]`);
    }),
    seeded,
  );
});

test("anything at all is either read or refused as a timeline", () => {
  const field = fc.constantFrom(
    "frame",
    "key",
    "action",
    "x",
    "y",
    "to",
    "target",
    "frames",
    "__proto__",
  );
  const nearly = fc
    .array(fc.dictionary(field, fc.jsonValue()))
    .map((list) => ({ version: 1, events: list }));
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json(), fc.jsonValue(), nearly), (given) => {
      expect([undefined, "invalid_timeline"]).toContain(failureOf(given)?.errorCode);
    }),
    seeded,
  );
});

test("the name under which a typed character is recorded reads back as the same key", () => {
  const character = fc.oneof(
    ...["binary", "binary-ascii"].map((unit) => fc.string({ unit, minLength: 1, maxLength: 1 })),
  );
  fc.assert(
    fc.property(character, (typed) => {
      expect(keysOf(keyOfCharacter(typed).name)).toEqual([keyOfCharacter(typed)]);
    }),
    { ...seeded, numRuns: 2000 },
  );
});
