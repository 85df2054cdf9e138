export type GlMethod = (...parameters: unknown[]) => unknown;

/** A WebGL call that has been put off. */
export interface Call {
  method: GlMethod;
  owner: object;
  parameters: unknown[];
  /**
   * A draw is for the `screen`, for `scratch` that only this picture reads, or `lasting`. Any other
   * call sets `state`, or `values` if its numbers select nothing, as a uniform's do.
   */
  kind: "screen" | "scratch" | "lasting" | "state" | "values";
  /** Gives back the memory of its data. */
  recycle: (() => void) | undefined;
}

export function run({ method, owner, parameters, recycle }: Call): void {
  method.apply(owner, parameters);
  recycle?.();
}
