import { expect, test } from "vitest";
import { Routes } from "./routes.ts";
import type { Script } from "./script.ts";
import { shortcutsOf } from "./shortcuts.ts";
import type { Leg } from "./trail.ts";

const pressing = (keys: string, start = 0): Script => ({
  acts: [...keys].map((key, index) => ({
    ...(key === "!" ? { type: "reload" } : { type: "key", key }),
    at: start + index * 2,
    frames: 1,
  })),
  end: start + 100,
});

/** Each leg is its keys and the screen that they led to. `!` reloads, and `$` saves. */
function shortcuts(...legs: [keys: string, to: string][]) {
  const routes = new Routes();
  routes.add({ from: "title", to: "play", ...pressing("s") });
  routes.add({ from: "title", to: "shop", ...pressing("h") });
  const trail = legs.map(([keys, to], index): Leg => {
    const from = legs[index - 1]?.[1] ?? "title";
    return { ...pressing(keys, index * 100), from, to, saved: keys.includes("$") };
  });
  return shortcutsOf(trail, legs.length * 100 - 1, routes).map(({ acts, end }) => ({
    keys: acts.map((act) => act.key ?? "!").join(""),
    end,
  }));
}

test("the first shortcut is the last bout, after the shortest way to its screen", () => {
  const [first] = shortcuts(["h", "shop"], ["abc", "play"], ["def", "play"], ["xy", "play"]);
  expect(first).toEqual({ keys: "sxy", end: 299 });
});

test("play that only led to the game's end is replaced by a long wait", () => {
  const all = shortcuts(["s", "play"], ["abc", "play"], ["def", "over"], ["r", "over"]);
  expect(all[0]).toEqual({ keys: "sr", end: 3899 });
});

test("a reload keeps what saved before it", () => {
  const [first] = shortcuts(
    ["ab", "shop"],
    ["$", "shop"],
    ["cd", "play"],
    ["!", "title"],
    ["x", "title"],
  );
  expect(first?.keys).toBe("h$!x");
});
