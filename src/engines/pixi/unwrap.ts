import type { Container } from "pixi.js";

/**
 * The container behind a Proxy. A game whose state is reactive has both in its tree, and they must
 * count as one. Vue wraps all that is read through its proxies, so it is asked by its own key.
 */
export function unwrap(node: Container): Container {
  const inner = (node as { __v_raw?: Container }).__v_raw ?? node;
  return (inner._position as unknown as { _observer?: Container } | null)?._observer ?? inner;
}

/** The node in the form in which its parent lists it, which alone Pixi can remove. */
export function asListed(node: Container): Container {
  return node.parent?.children.find((child) => unwrap(child) === node) ?? node;
}
