import { expect, test } from "vitest";
import { wireForm } from "../../client/wire-form.ts";
import { readTimeline } from "../../common/read-timeline.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { TimelineLog } from "./timeline-log.ts";

test.each([
  { action: "move", x: 1, y: 2 },
  { action: "down", x: 1, y: 2, pointer_type: "touch", finger: 1 },
  { action: "down", key: '"' },
  { action: "down", key: "語" },
])("a full record of %j keeps whole frames from the start, and fits one request", (fields) => {
  const timelineLog = new TimelineLog();
  for (let count = 0; count < 40_000; count++)
    timelineLog.add({ frame: 1 + Math.floor(count / 7), ...fields });
  const timeline = timelineLog.timeline(10_000);
  expect(timeline.truncated).toBe(true);
  expect(timeline.events).toHaveLength(timeline.end * 7);

  const saved = JSON.stringify({ success: true, command: "get_input_timeline", result: timeline });
  const request = wireForm({ argv: ["play_input", "--timeline", saved] });
  expect(Buffer.byteLength(JSON.stringify(request))).toBeGreaterThan(LIMITS.requestBytes * 0.9);
  expect(readTimeline(request.argv[2]).actions).toHaveLength(timeline.events.length);
});

test("a record stops at the highest frame that a timeline can have", () => {
  const timelineLog = new TimelineLog();
  for (const frame of [5, LIMITS.input.frames + 1]) timelineLog.add({ frame, action: "release" });
  expect(timelineLog.timeline(9)).not.toHaveProperty("truncated");
  const timeline = timelineLog.timeline(LIMITS.input.frames + 5);
  expect(timeline).toMatchObject({ truncated: true, events: [{ frame: 5 }] });
  expect(readTimeline(timeline).end).toBe(LIMITS.input.frames - 1);
});
