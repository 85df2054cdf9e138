import { LIMITS } from "../../protocol/limits.ts";
import { type Failure, identityOf } from "./failure.ts";

const MOST_LISTED = 10;

/** Picks out the failures that deserve a finding: each once, and missing files not without end. */
export class Triage {
  readonly #ignored: string[];
  readonly #seen = new Set<string>();
  readonly #leftOut: string[] = [];
  #assetFindings = 0;

  constructor(ignore: readonly string[]) {
    this.#ignored = ignore.map((text) => text.toLowerCase());
  }

  get warnings(): string[] {
    return this.#leftOut.length > 0 ? [`More files failed to load: ${listed(this.#leftOut)}.`] : [];
  }

  hasSeen(identity: string): boolean {
    return this.#seen.has(identity);
  }

  /** Takes the failures of one bout. `note` is a sentence to add to the message, or empty. */
  sift(failures: readonly Failure[]): { failure: Failure; note: string }[] {
    const fresh = failures.filter((failure) => {
      const [identity, message] = [identityOf(failure), failure.message.toLowerCase()];
      if (this.#seen.has(identity)) return false;
      return !this.#ignored.some((text) => message.includes(text)) && this.#seen.add(identity);
    });
    const found = fresh.flatMap((failure) => (failure.url ? [] : { failure, note: "" }));
    // Files that fail together have one cause, and the same way to it.
    const failure = fresh.find(({ url }) => url);
    const paths = fresh.flatMap(({ url }) => (url ? new URL(url).pathname : []));
    if (!failure) return found;
    if (this.#assetFindings++ >= LIMITS.explore.assetFindings) this.#leftOut.push(...paths);
    else found.push({ failure, note: paths[1] ? ` So did: ${listed(paths.slice(1))}.` : "" });
    return found;
  }
}

function listed(paths: string[]): string {
  const more = paths.length > MOST_LISTED ? [`${paths.length - MOST_LISTED} more`] : [];
  return [...paths.slice(0, MOST_LISTED), ...more].join(", ");
}
