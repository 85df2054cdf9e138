import { mkdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import { usageError } from "./flags.ts";

export const OUT_FLAGS = { out: "value", overwrite: "switch" } as const;

/** The file that `--out` names. Making one refuses a file that exists, before any work is done. */
export class OutFile {
  readonly path: string;
  #isOurs: boolean;

  constructor(typed: string, overwrite = false) {
    this.path = path.resolve(typed.trim());
    this.#isOurs = overwrite;
    const found = statSync(this.path, { throwIfNoEntry: false });
    if (found && !found.isFile())
      throw usageError(`${this.path} is no file. Give --out a file's name.`);
    if (found && !overwrite)
      throw usageError(`${this.path} exists. Choose another --out, or add --overwrite.`);
  }

  /** A later write replaces the file whole, so a crash never leaves half of one. */
  write(text: string): void {
    try {
      mkdirSync(path.dirname(this.path), { recursive: true });
      const draft = `${this.path}.${process.pid}.tmp`;
      writeFileSync(this.#isOurs ? draft : this.path, text, { flag: this.#isOurs ? "w" : "wx" });
      if (this.#isOurs) renameSync(draft, this.path);
      this.#isOurs = true;
    } catch (thrown) {
      throw new CommandError("save_failed", `Could not write ${this.path}: ${messageOf(thrown)}`);
    }
  }
}
