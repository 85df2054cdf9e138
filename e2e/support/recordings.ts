/** A recording, written out. Each load is its last frame and its entries. */
export function recordingOf(loads: [end: number, entries: object[]][], fields = {}) {
  return {
    version: 1,
    url: "http://127.0.0.1:1/",
    seed: 1,
    date: Date.UTC(2025, 0, 1, 12),
    viewport: { width: 320, height: 200 },
    pixelRatio: 1,
    locale: "en-US",
    timeZone: "UTC",
    storage: { local: {}, session: {}, indexedDB: {} },
    ...fields,
    loads: loads.map(([end, entries]) => ({ end, entries })),
  };
}

/** A key or a point going down on one frame and up on another. */
export const held = (input, from, to) => [
  { frame: from, input: { action: "down", ...input } },
  { frame: to, input: { action: "up", ...input } },
];
