import { LIMITS } from "../../protocol/limits.ts";
import { load, save } from "../saved.ts";

/** The lines that were run, kept across reloads, and a place among them. */
export class History {
  #lines: string[];
  #at: number;
  /** What was being typed before the walk back began. */
  #draft = "";

  constructor() {
    const saved = load("history");
    this.#lines = Array.isArray(saved) ? saved.map(String) : [];
    this.#at = this.#lines.length;
  }

  add(line: string): void {
    const others = this.#lines.filter((other) => other !== line);
    this.#lines = [...others, line].slice(-LIMITS.editor.historyLines);
    this.#at = this.#lines.length;
    save("history", this.#lines);
  }

  /** The line to show in place of `current`. */
  move(by: number, current: string): string {
    if (this.#at === this.#lines.length) this.#draft = current;
    this.#at = Math.min(Math.max(this.#at + by, 0), this.#lines.length);
    return this.#lines[this.#at] ?? this.#draft;
  }
}
