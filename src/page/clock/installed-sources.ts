import type { Uncontrolled } from "../../protocol/status.ts";
import type { SourceHooks } from "./source.ts";

/** The hooks of the sources that are installed, asked as one, and what they have reported. */
export class InstalledSources {
  readonly all: SourceHooks[] = [];
  readonly #uncontrolled = new Map<string, Uncontrolled>();

  get anyActive(): boolean {
    return this.all.some((source) => source.isActive?.());
  }

  setSpeed(speed: number): void {
    for (const source of this.all) source.setSpeed?.(speed);
  }

  /** The first source that waits is the only one asked, since what it brings can change the rest. */
  waitsFor(): Promise<unknown> | undefined {
    for (const source of this.all) {
      const wait = source.waitsFor?.();
      if (wait) return wait;
    }
    return undefined;
  }

  until(hook: "untilDrawn" | "untilShown"): Promise<unknown> | undefined {
    const waits = this.all.flatMap((source) => source[hook]?.() ?? []);
    return waits.length > 0 ? Promise.all(waits) : undefined;
  }

  warnings(): string[] {
    return this.all.flatMap((source) => source.warnings?.() ?? []);
  }

  /** Keeps only the first use of each source. True if this is it. */
  noteUncontrolled(use: Uncontrolled): boolean {
    if (this.#uncontrolled.has(use.source)) return false;
    this.#uncontrolled.set(use.source, use);
    return true;
  }

  uncontrolled(): Uncontrolled[] {
    return [...this.#uncontrolled.values()];
  }
}
