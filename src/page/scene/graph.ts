import type { Rect } from "../../protocol/image.ts";
import { NO_BOX } from "../../protocol/image.ts";
import type { SceneNode } from "./adapter.ts";
import { DomNode } from "./dom/node.ts";
import type { DomTree } from "./dom/tree.ts";
import { areaOfView, ask, type EngineView } from "./engine.ts";
import type { Engines } from "./engines.ts";
import { Nodes } from "./nodes.ts";
import { Snapshot } from "./snapshot.ts";
import { gameArea } from "./stage-dom.ts";
import { type Branch, Walk } from "./walk.ts";

/** After one search among siblings, the places of this many are remembered. */
const INDEXED_AHEAD = 256;

/**
 * All the trees of all the page's views, as one tree. The main view's first tree is the stage, and
 * every other counts as one of its last children. So a second tree changes no path in the first.
 */
export class SceneGraph extends Nodes {
  readonly snapshot = new Snapshot();
  readonly #engines: Engines;
  readonly #indexes = new WeakMap<SceneNode, number>();

  constructor(engines: Engines, dom?: DomTree) {
    super(engines.found, dom);
    this.#engines = engines;
  }

  /** Undefined until an engine has something to draw. */
  stage(): SceneNode | undefined {
    return this.#trees().keys().next().value;
  }

  /** The game renders it by itself, so it cannot be moved. */
  isRoot(node: SceneNode): boolean {
    return this.#trees().has(node);
  }

  parent(node: SceneNode): SceneNode | undefined {
    return (
      this.ownParent(node) ??
      (this.isRoot(node) && node !== this.stage() ? this.stage() : undefined)
    );
  }

  children(node: SceneNode): readonly SceneNode[] {
    const { nodes } = this.engineOf(node);
    const own = this.#listed(node).map((child) => nodes.unwrap?.(child) ?? child);
    return own.concat(this.#otherTrees(node));
  }

  /** Unlike `children`, it costs the same however many there are. */
  childAt(node: SceneNode, index: number): SceneNode | undefined {
    const own = this.#listed(node);
    return index < own.length
      ? this.unwrap(own[index])
      : this.#otherTrees(node)[index - own.length];
  }

  /** Its place among its siblings. */
  indexOf(node: SceneNode): number {
    const parent = this.parent(node) as SceneNode;
    const known = this.#indexes.get(node) ?? 0;
    if (this.childAt(parent, known) === node) return known;
    const siblings = this.snapshot.once("children", parent, () => this.children(parent));
    const index = siblings.indexOf(node);
    // Those who ask for one tend to ask for each in turn.
    for (const [offset, next] of siblings.slice(index, index + INDEXED_AHEAD).entries())
      this.#indexes.set(next, index + offset);
    return index;
  }

  /** The node and all below it, in tree order. */
  subtree(top: SceneNode): readonly SceneNode[] {
    return this.snapshot.once("subtree", top, () => {
      const [own = [], ...others] = this.walks(top).map((walk) => walk.branch().nodes());
      return others.length > 0 ? own.concat(...others) : own;
    });
  }

  /** The same, as one walk for each tree. */
  walks(top: SceneNode): Walk[] {
    return [top, ...this.#otherTrees(top)].map((root) =>
      this.snapshot.once("walk", root, () => new Walk(this.engineOf(root), root)),
    );
  }

  /** The same again, to search in. If the whole of its tree has been walked, it is a part of that. */
  branches(top: SceneNode): Branch[] {
    let root = top;
    for (let at = this.ownParent(top); at; at = this.ownParent(at)) root = at;
    const part = root === top ? undefined : this.snapshot.known<Walk>("walk", root)?.branch(top);
    return part ? [part] : this.walks(top).map((walk) => walk.branch());
  }

  /** The view that draws it. Undefined if it is in no tree. */
  viewOf(node: SceneNode): EngineView | undefined {
    if (node instanceof DomNode) return node.element.isConnected ? this.dom : undefined;
    const trees = this.#trees();
    let at: SceneNode | undefined = node;
    while (at && !trees.has(at)) at = this.ownParent(at);
    return at && trees.get(at);
  }

  /** In fractions of `gameArea`, from its top left. With `asDrawn`, as last rendered. */
  bounds(node: SceneNode, asDrawn?: boolean): Rect {
    const shown = this.viewOf(node);
    if (!shown) return NO_BOX;
    const box = ask(shown.engine, () => shown.view.bounds(node, asDrawn));
    const isGames = !shown.view.area && shown.view.canvas() === this.#engines.canvas();
    const from = isGames ? undefined : areaOfView(shown.view);
    if (!from) return box;
    const to = gameArea({ engines: this.#engines });
    return {
      x: (from.x + box.x * from.width - to.x) / to.width,
      y: (from.y + box.y * from.height - to.y) / to.height,
      width: (box.width * from.width) / to.width,
      height: (box.height * from.height) / to.height,
    };
  }

  #trees(): ReadonlyMap<SceneNode, EngineView> {
    return this.snapshot.once("trees", undefined, () => {
      const trees = new Map<SceneNode, EngineView>();
      for (const shown of this.#engines.views()) {
        for (const root of ask(shown.engine, () => shown.view.trees()))
          if (!trees.has(this.unwrap(root))) trees.set(this.unwrap(root), shown);
      }
      return trees;
    });
  }

  #otherTrees(node: SceneNode): SceneNode[] {
    if (this.ownParent(node)) return [];
    const [stage, ...others] = this.#trees().keys();
    return node === stage ? others : [];
  }

  #listed(node: SceneNode): readonly SceneNode[] {
    const engine = this.engineOf(node);
    return ask(engine, () => engine.nodes.children(node));
  }
}
