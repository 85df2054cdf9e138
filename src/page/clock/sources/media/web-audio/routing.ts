import { around } from "../../../../platform/patch.ts";
import type { Params } from "./params.ts";

/** Knows what each audio node is connected to, which the browser does not tell. */
export class Routing {
  readonly #params: Params;
  readonly #outputs = new WeakMap<AudioNode, Set<unknown>>();

  constructor(params: Params) {
    this.#params = params;
    around<AudioNode>(AudioNode.prototype, "connect", (call, node, [to]) => {
      const result = call();
      this.#outputs.set(node, (this.#outputs.get(node) ?? new Set()).add(to));
      return result;
    });
    around<AudioNode>(AudioNode.prototype, "disconnect", (call, node, [from]) => {
      call();
      if (typeof from === "object") this.#outputs.get(node)?.delete(from);
      else this.#outputs.delete(node);
    });
  }

  /** Whether all that it does is to move params, as the oscillator of a vibrato does. */
  modulates(node: AudioNode): boolean {
    const reached = new Set<unknown>([node]);
    for (const from of reached)
      for (const to of this.#outputs.get(from as AudioNode) ?? []) reached.add(to);
    return !reached.has(node.context.destination) && [...reached].some(isParam);
  }

  /** The product of the gains on the loudest way to the speakers, or 0 if there is none. */
  volumeOf(node: AudioNode, known = new Map<unknown, number>()): number {
    if (node === node.context.destination) return 1;
    if (!known.has(node)) {
      // An echo leads back to itself.
      known.set(node, 0);
      const outputs = [...(this.#outputs.get(node) ?? [])].filter((to) => !isParam(to));
      const onward = Math.max(0, ...outputs.map((to) => this.volumeOf(to as AudioNode, known)));
      const gain = node instanceof GainNode ? Math.abs(this.#params.valueOf(node.gain)) : 1;
      known.set(node, gain * onward);
    }
    return known.get(node) ?? 0;
  }
}

function isParam(output: unknown): boolean {
  return output instanceof AudioParam;
}
