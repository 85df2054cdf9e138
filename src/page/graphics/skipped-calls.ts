import { type Call, run } from "./call.ts";

/**
 * What a call writes can depend on a binding, and that on another (a texture unit's texture). After
 * this many like pictures have run, each further one starts with the same bindings.
 */
const SETTLING_PICTURES = 2;

/**
 * What is left of a skipped picture once its draws are dropped. Most pictures write the same state as
 * the one before, so each is kept back, and never runs if the next one overwrites all that it wrote.
 */
export class SkippedCalls {
  #kept: Call[] = [];
  /** How many like pictures in a row have run before the one that is kept. */
  #likeRuns = 0;

  get empty(): boolean {
    return this.#kept.length === 0;
  }

  replace(next: Call[]): void {
    if (next.length === 0) return;
    const kept = this.#kept;
    const isLike =
      kept.length === next.length && kept.every((call, at) => writesSame(call, next[at] as Call));
    if (isLike && this.#likeRuns >= SETTLING_PICTURES) for (const call of kept) call.recycle?.();
    else for (const call of kept) run(call);
    this.#likeRuns = isLike ? this.#likeRuns + 1 : 0;
    this.#kept = next;
  }

  flush(): void {
    for (const call of this.#kept.splice(0)) run(call);
    this.#likeRuns = 0;
  }
}

function writesSame({ method, kind, parameters }: Call, next: Call): boolean {
  if (method !== next.method || kind === "lasting") return false;
  if (parameters.length !== next.parameters.length) return false;
  for (let at = 0; at < parameters.length; at++) {
    const [own, other] = [parameters[at], next.parameters[at]];
    if (own === other || (kind === "values" && typeof own === "number")) continue;
    const length = (own as ArrayLike<number> | null)?.length;
    if (length === undefined || length !== (other as ArrayLike<number> | null)?.length)
      return false;
  }
  return true;
}
