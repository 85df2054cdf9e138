import type { Identity } from "../../protocol/commands/target.ts";
import type { SceneGraph, SceneNode } from "./graph.ts";
import { TypeNames } from "./type-names.ts";

/** Far above any id that an engine counts up to, so that scene objects also sort first. */
const FIRST_TRACKED_ID = 9_000_000_001;

/** The game's live objects: those on the stage, and those that it tracks. */
export class Scene {
  readonly graph: SceneGraph;
  readonly types = new TypeNames();
  readonly #tracked = new Set<object>();
  readonly #trackedIds = new WeakMap<object, number>();
  #nextTrackedId = FIRST_TRACKED_ID;

  constructor(graph: SceneGraph) {
    this.graph = graph;
  }

  track(object: object): void {
    if (!this.#trackedIds.has(object)) this.#trackedIds.set(object, this.#nextTrackedId++);
    this.#tracked.add(object);
  }

  untrack(object: object): void {
    this.#tracked.delete(object);
  }

  /** In tree order, the stage first; then the tracked objects that are not on it. */
  liveObjects(): object[] {
    const stage = this.graph.stage();
    const objects: object[] = stage ? this.subtree(stage) : [];
    for (const object of this.#tracked) {
      if (this.isDestroyed(object)) this.#tracked.delete(object);
      else if (!this.isOnStage(object)) objects.push(object);
    }
    return objects;
  }

  subtree(root: SceneNode): SceneNode[] {
    const nodes: SceneNode[] = [];
    const stack = [root];
    for (let node = stack.pop(); node; node = stack.pop()) {
      nodes.push(node);
      const children = this.graph.children(node);
      for (let index = children.length - 1; index >= 0; index--) {
        stack.push(children[index] as SceneNode);
      }
    }
    return nodes;
  }

  isDestroyed(object: object): boolean {
    if (this.graph.isDestroyed(object)) return true;
    return this.#trackedIds.has(object) && "destroyed" in object && object.destroyed === true;
  }

  isOnStage(object: object): boolean {
    return this.#lineage(object) !== undefined;
  }

  idOf(object: object): number {
    return this.graph.isNode(object) ? this.graph.id(object) : (this.#trackedIds.get(object) ?? 0);
  }

  typeOf(object: object): string {
    const engineType = this.graph.isNode(object) ? this.graph.types(object)[0] : undefined;
    return this.types.nameOf(object) ?? engineType ?? object.constructor?.name ?? "Object";
  }

  /** Its step in a `hierarchyPath`: its label, or its type where it has none. */
  segmentOf(node: SceneNode): string {
    return this.graph.label(node) ?? this.typeOf(node);
  }

  identityOf(object: object): Identity {
    const lineage = this.#lineage(object);
    const label = this.graph.isNode(object) ? this.graph.label(object) : undefined;
    return {
      instanceId: this.idOf(object),
      type: this.typeOf(object),
      ...(label !== undefined && { label }),
      ...(lineage && {
        hierarchyPath: `/${lineage.map((node) => this.segmentOf(node)).join("/")}`,
        globalId: ["stage", ...lineage.map((node) => this.#indexOf(node))].join("."),
      }),
    };
  }

  identityIfKnown(object: object): Identity | undefined {
    return this.graph.isNode(object) || this.#tracked.has(object)
      ? this.identityOf(object)
      : undefined;
  }

  #indexOf(node: SceneNode): number {
    return this.graph.children(this.graph.parent(node) as SceneNode).indexOf(node);
  }

  /** From the stage's child down to the object. Undefined if it is not on the stage. */
  #lineage(object: object): SceneNode[] | undefined {
    if (!this.graph.isNode(object)) return undefined;
    const stage = this.graph.stage();
    const lineage: SceneNode[] = [];
    for (let node: SceneNode | undefined = object; node; node = this.graph.parent(node)) {
      if (node === stage) return lineage.reverse();
      lineage.push(node);
    }
    return undefined;
  }
}
