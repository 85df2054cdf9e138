import type { SceneNode } from "./adapter.ts";
import type { Editing } from "./capabilities.ts";
import { DomNode } from "./dom/node.ts";
import type { DomTree } from "./dom/tree.ts";
import { ask, type Engine, lacks } from "./engine.ts";

/** Each adapter has this many ids, so that those of two engines on one page never clash. */
export const IDS_PER_ENGINE = 100_000_000;
const NONE: readonly string[] = [];

/** Reads a node of any engine through its adapter, and fills in what that leaves out. */
export class Nodes {
  /** Undefined only in tests that have no page. */
  readonly dom: DomTree | undefined;
  readonly #engines: readonly Engine[];
  readonly #countedIds = new WeakMap<SceneNode, number>();
  #lastId = 0;

  /** `engines` may grow. */
  constructor(engines: readonly Engine[], dom?: DomTree) {
    this.dom = dom;
    this.#engines = engines;
  }

  isNode(value: unknown): value is SceneNode {
    return typeof value === "object" && value !== null && this.#find(value) !== undefined;
  }

  engineOf(node: SceneNode): Engine {
    const hasOneChoice = this.#engines.length === 1 && !(node instanceof DomNode);
    return (hasOneChoice ? this.#engines[0] : this.#find(node)) as Engine;
  }

  /** The node behind a Proxy, in which form all nodes are given. Any other value as it is. */
  unwrap<Value>(value: Value): Value {
    if (!this.isNode(value)) return value;
    return (this.engineOf(value).nodes.unwrap?.(value) ?? value) as Value;
  }

  /** It also takes objects that are no nodes, such as textures. */
  isDestroyed(value: object): boolean {
    return this.#engines.some(({ nodes }) => holds(() => nodes.isDestroyed?.(value)));
  }

  id(node: SceneNode): number {
    const engine = this.engineOf(node);
    const own = ask(engine, () => engine.nodes.id?.(node)) ?? this.#countedIds.get(node);
    if (own === undefined) this.#countedIds.set(node, ++this.#lastId);
    return engine.rank * IDS_PER_ENGINE + (own ?? this.#lastId);
  }

  /** Its parent in its engine. The root of a tree has none. */
  ownParent(node: SceneNode): SceneNode | undefined {
    const engine = this.engineOf(node);
    const parent = ask(engine, () => engine.nodes.parent(node));
    return parent ? (engine.nodes.unwrap?.(parent) ?? parent) : undefined;
  }

  label(node: SceneNode): string | undefined {
    const engine = this.engineOf(node);
    return ask(engine, () => engine.nodes.label?.(node));
  }

  types(node: SceneNode): readonly string[] {
    const engine = this.engineOf(node);
    return ask(engine, () => engine.nodes.types(node));
  }

  text(node: SceneNode): string | undefined {
    const engine = this.engineOf(node);
    return ask(engine, () => engine.nodes.text?.(node));
  }

  textureNames(node: SceneNode): readonly string[] {
    const engine = this.engineOf(node);
    return ask(engine, () => engine.nodes.textureNames?.(node)) ?? NONE;
  }

  /** Its own flag. An ancestor may still hide it. */
  isVisible(node: SceneNode): boolean {
    const engine = this.engineOf(node);
    return ask(engine, () => engine.nodes.isVisible(node));
  }

  draws(node: SceneNode): boolean {
    const engine = this.engineOf(node);
    return ask(engine, () => engine.nodes.draws(node));
  }

  isInteractive(node: SceneNode): boolean {
    const engine = this.engineOf(node);
    return ask(engine, () => engine.nodes.isInteractive?.(node)) === true;
  }

  /** The node or its nearest ancestor whose own flag hides it. */
  hiddenBy(node: SceneNode): SceneNode | undefined {
    let at: SceneNode | undefined = node;
    while (at && this.isVisible(at)) at = this.ownParent(at);
    return at;
  }

  /** Its opacity with all that it inherits. 0 if it or an ancestor is hidden. */
  worldAlpha(node: SceneNode): number {
    if (this.hiddenBy(node)) return 0;
    const engine = this.engineOf(node);
    return ask(engine, () => engine.nodes.opacity?.(node)) ?? 1;
  }

  /** Undefined if its adapter cannot edit. */
  editingOf(node: SceneNode): Editing | undefined {
    return this.engineOf(node).nodes.editing;
  }

  /** For a change to the tree. Throws `unsupported` if its adapter cannot edit. */
  editorOf(node: SceneNode): Editing {
    const editing = this.editingOf(node);
    if (editing) return editing;
    throw lacks(this.engineOf(node), "add, move or delete objects. set_value and eval work.");
  }

  #find(value: object): Engine | undefined {
    for (const engine of this.#engines) if (holds(() => engine.nodes.isNode(value))) return engine;
    return holds(() => value instanceof DomNode) ? this.dom?.engine : undefined;
  }
}

/** A game may hold another origin's window or a revoked Proxy, which throw at any question. */
function holds(test: () => boolean | undefined): boolean {
  try {
    return Boolean(test());
  } catch {
    return false;
  }
}
