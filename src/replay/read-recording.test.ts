import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutSecrets } from "../common/secrets.ts";
import { packEntry, recordingText, unpackEntry } from "../protocol/recording.ts";
import { planReplay } from "./plan.ts";
import { readRecording } from "./read-recording.ts";

const storage = { local: {}, session: {}, indexedDB: {} };
const recordingOf = (entries, more = {}) => ({
  version: 1,
  url: "http://localhost:5173/game/",
  seed: 1,
  date: 0,
  viewport: { width: 800, height: 600 },
  pixelRatio: 1,
  locale: "en-US",
  timeZone: "UTC",
  storage,
  loads: [{ end: 10, entries }],
  ...more,
});
const whole = recordingOf([
  [1, 2, 3],
  { frame: 2, input: { key: "Space" } },
  { frame: 2, mark: "a" },
]);

test("a file reads back, also with a byte order mark and Windows line ends", () => {
  expect(readRecording(`\ufeff${recordingText(whole).replaceAll("\n", "\r\n")}`)).toEqual(whole);
});

test("a file that is cut off anywhere is refused", () => {
  const text = recordingText(whole).trim();
  for (let length = 0; length < text.length; length++)
    expect(() => readRecording(text.slice(0, length))).toThrow("Bad recording");
});

test.each([
  [{ ...whole, version: 2 }, "Upgrade sameframe"],
  [{ version: 1, events: [] }, "play_input"],
  [{ ...whole, url: "javascript:alert(1)" }, "url: Expected an http"],
  [{ ...whole, timeZone: "Mars" }, "timeZone:"],
  [
    { ...whole, loads: [...whole.loads, { url: "https://a.invalid/", end: 0, entries: [] }] },
    "loads[1].url",
  ],
  [
    recordingOf([
      [3, 1, 1],
      [2, 1, 1],
    ]),
    "entries[1]: Its frame, 2, is before",
  ],
  [recordingOf([[12, 1, 1]]), "entries[0]: Its frame, 12, is after the end"],
  [recordingOf([[1, "x", 1]]), "entries[0]: A move is"],
  [recordingOf([null]), "entries[0]: An entry has"],
  [recordingOf([{ frame: 1, input: { key: "Spase" } }]), 'entries[0].input: Unknown key "Spase"'],
  [recordingOf([{ frame: 1, command: "Wait-For" }]), "never holds wait_for"],
  [recordingOf([{ frame: 1, command: "set_value", parameters: {} }]), "entries[0]: Bad parameters"],
  [
    recordingOf([
      {
        frame: 1,
        command: "batch",
        parameters: { operations: [{ command: "capture_game_view" }] },
      },
    ]),
    "never holds capture_game_view",
  ],
])("a bad recording is refused by name: %#", (given, message) => {
  expect(() => readRecording(given)).toThrow(message);
});

test("code is found inside a batch, however it is spelt", () => {
  const operations = [{ command: "EVAL", params: { code: "1" } }];
  const recording = recordingOf([{ frame: 1, command: "batch", parameters: { operations } }]);
  expect(() => planReplay(recording, {}, undefined)).toThrow("holds code");
});

test("later loads move with the game", () => {
  const later = ["/game/?level=2", "/game/end.html#top"].map((path) => ({
    url: `http://localhost:5173${path}`,
    end: 0,
    entries: [],
  }));
  const recording = { ...whole, loads: [...whole.loads, ...later] };
  const { script } = planReplay(recording, { url: "http://127.0.0.1:9/new/" }, undefined);
  expect(script.loads.slice(1).map(({ url }) => url)).toEqual([
    "http://127.0.0.1:9/new/?level=2",
    "http://127.0.0.1:9/new/end.html#top",
  ]);
});

test("packing keeps every move", () => {
  const place = fc.integer({ min: -9999, max: 9999 }).map((hundredths) => hundredths / 100);
  const input = fc.oneof(
    fc.record({ action: fc.constantFrom("move", "down"), x: place, y: place }),
    fc.record({
      action: fc.constant("move"),
      x: place,
      y: place,
      pointer_type: fc.constant("touch"),
      finger: fc.nat(9),
    }),
    fc.record({ dx: place, dy: place }),
  );
  const roundTrip = (given) => {
    const entry = { frame: 1, input: { ...given } };
    expect(unpackEntry(packEntry(entry))).toEqual(entry);
  };
  fc.assert(fc.property(input, roundTrip), { seed: 1 });
});

test("a credential is masked wherever it occurs, and a game's own tokens stay", () => {
  const token = "a1B2c3D4e5F6";
  const records = JSON.stringify([[1], [2, 3], "authToken", "z9Y8x7W6v5"]);
  const stores = [{ name: "kv", keyPath: null, autoIncrement: false, indexes: [], records }];
  const recording = recordingOf(
    [{ frame: 1, socket: { id: 0, type: "message", base64: btoa(`\x01${token}`) } }],
    {
      url: `http://ann:hunter22@localhost/?session=${token}&level=3`,
      storage: {
        ...storage,
        local: { t: token, tokens: "15", secretsFound: "[1,2]" },
        indexedDB: { app: { version: 1, stores } },
      },
    },
  );
  const masked = readRecording(withoutSecrets({ recording, secrets: [] }));
  expect(masked.url).toBe("http://localhost/?session=xxxxxxxxxxxx&level=3");
  expect(masked.storage.local).toEqual({ t: "xxxxxxxxxxxx", tokens: "15", secretsFound: "[1,2]" });
  expect(atob(masked.loads[0].entries[0].socket.base64)).toBe("\x01xxxxxxxxxxxx");
  expect(JSON.stringify(masked)).not.toContain("z9Y8");
});
