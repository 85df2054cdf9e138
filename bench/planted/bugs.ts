/** The planted bugs, each with the shortest input that shows it. */
import type { TimelineEvent } from "../../src/protocol/input/timeline.ts";

/** What must never hold in each game, as expressions. Every run of the game gets them all. */
export const NEVER = {
  keep: ["window.keep?.battle?.gold < 0"],
  hop: [],
  drift: ["window.drift?.fuel < 0", "window.drift?.volume > 10"],
};
export type GameName = keyof typeof NEVER;

export type Kind = "error" | "rejection" | "hang" | "dead loop" | "asset" | "NaN" | "never";

/** One press, at `frame` frames after the start of the one before it (default: 20), or a reload. */
export type Step = Partial<TimelineEvent> | "reload";

export interface Bug {
  game: GameName;
  name: string;
  kind: Kind;
  /** What makes it hard to find. */
  where: string;
  shortest: Step[];
  /** How long the game must run on after the last step. Default: 200. */
  frames?: number;
}

const click = (...texts: string[]): Step[] =>
  texts.map((text) => ({ target: { text, exact: true }, timeout_s: 1 }));
const PLOT = { x: 140, y: 140 };
const BUILT = [...click("Play"), PLOT, ...click("Build")];
const SELL = { x: 410, y: 430 };
const MEADOW = click("Start", "Meadow");

type Row = [name: string, kind: Kind, where: string, shortest: Step[], frames?: number];

// biome-ignore format: one bug a line
const ROWS: Record<GameName, Row[]> = {
  keep: [
    ["missing-translation", "error", "menus", click("Options", "Language", "Français", "Boutique", "Tours")],
    ["banner-case", "asset", "menus", click("Shop", "Banners", "Next", "Next", "Next")],
    ["upgrade-price", "never", "invariant", [...BUILT, PLOT, ...click("Upgrade")]],
    ["double-sell", "error", "6 frames", [...BUILT, PLOT, SELL, { ...SELL, frame: 3 }]],
    ["drop-outside", "error", "a drag", [...BUILT, { ...PLOT, action: "drag", to: { x: 230, y: 90 } }]],
    ["last-wave", "error", "3 minutes", click("Play"), 11_000],
    ["plain-save", "error", "a reload", [...BUILT, "reload", ...click("Continue")]],
  ],
  hop: [
    ["overcharge", "error", "a 5 s hold", [...MEADOW, { key: "Space", frames: 305 }]],
    ["dash-on-landing", "error", "3 frames", [...MEADOW, { key: "ArrowUp" }, { key: "KeyZ", frame: 65 }]],
    ["share-code", "rejection", "menus", [...MEADOW, { key: "KeyP" }, ...click("Share")]],
    ["stale-listener", "error", "a restart", [...MEADOW, { key: "KeyP" }, ...click("Restart"), { key: "ArrowRight", frames: 90 }]],
  ],
  drift: [
    ["opposite-keys", "NaN", "two keys at once", [...click("Launch"), { key: "KeyA", frames: 5 }, { key: "KeyD", frame: 2 }]],
    ["after-the-storm", "NaN", "2.5 minutes", click("Launch"), 9100],
    ["no-room", "hang", "menus", click("Settings", "Field", "Size: wide", "Rocks: few", "Done", "Launch")],
    ["pause-in-roll", "dead loop", "20 frames", [...click("Launch"), { key: "Space" }, { key: "Escape", frame: 5 }]],
    ["empty-tank", "never", "a 7 s hold", [...click("Launch"), { key: "ShiftLeft", frames: 410 }]],
    ["volume-text", "never", "a reload", [...click("Settings", "Louder"), "reload", ...click("Settings", "Louder")]],
  ],
};

export const BUGS: Bug[] = Object.entries(ROWS).flatMap(([game, rows]) =>
  rows.map(([name, kind, where, shortest, frames]) => ({
    game: game as GameName,
    name,
    kind,
    where,
    shortest,
    frames,
  })),
);

/** A reload is no press. */
export const pressesOf = (steps: Step[]): number =>
  steps.filter((step) => step !== "reload").length;
