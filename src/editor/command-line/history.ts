import { LIMITS } from "../../protocol/limits.ts";
import { clamp } from "../../util/numbers.ts";
import { preferences } from "../saved.ts";

/** The lines that were run, kept across reloads, and a place among them. */
export class History {
  #lines = savedLines();
  #at = this.#lines.length;
  /** What was being typed before the walk back began. */
  #draft = "";

  add(line: string): void {
    // Another tab may have saved lines since.
    const others = [...new Set([...this.#lines, ...savedLines()])].filter(
      (other) => other !== line,
    );
    this.#lines = [...others, line].slice(-LIMITS.editor.historyLines);
    this.#at = this.#lines.length;
    preferences.save("history", this.#lines);
  }

  /** The line to show in place of `current`. */
  move(by: number, current: string): string {
    if (this.#at === this.#lines.length) this.#draft = current;
    this.#at = clamp(this.#at + by, 0, this.#lines.length);
    return this.#lines[this.#at] ?? this.#draft;
  }
}

function savedLines(): string[] {
  const saved = preferences.load("history");
  return Array.isArray(saved) ? saved.map(String) : [];
}
