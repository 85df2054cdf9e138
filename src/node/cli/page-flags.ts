import type { Size } from "../../protocol/image.ts";
import type { OpenOptions } from "../open/open-game.ts";
import { type Flags, numberOf, usageError } from "./flags.ts";

/** The flags of every subcommand that launches a browser. */
export const PAGE_FLAGS = {
  seed: "value",
  date: "value",
  viewport: "value",
  "capture-dir": "value",
  headed: "switch",
} as const;

export function pageOptions(flags: Flags<typeof PAGE_FLAGS>): OpenOptions {
  const options = {
    seed: numberOf("seed", flags.seed),
    date: flags.date,
    viewport: flags.viewport && sizeOf(flags.viewport),
    captureDir: flags["capture-dir"],
  };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

function sizeOf(text: string): Size {
  const [, width, height] = /^\s*([1-9]\d{0,3})\s*[x×,]\s*([1-9]\d{0,3})\s*$/i.exec(text) ?? [];
  if (width && height) return { width: Number(width), height: Number(height) };
  throw usageError(`--viewport is ${JSON.stringify(text)}. Give a size such as 1280x720.`);
}
