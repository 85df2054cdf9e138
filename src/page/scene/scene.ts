import type { Identity } from "../../protocol/commands/target.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip, composed } from "../../util/text.ts";
import { Changes } from "./changes.ts";
import { fieldOf } from "./fields.ts";
import type { SceneGraph, SceneNode } from "./graph.ts";
import { tidyPath } from "./hierarchy-path.ts";
import { shortTextureName } from "./texture-names.ts";
import { TypeNames } from "./type-names.ts";

/** Far above any id that an engine counts up to, so that scene objects also sort first. */
const FIRST_TRACKED_ID = 9_000_000_001;
const INDEXED_AHEAD = 256;

/** The game's live objects: those on the stage, and those that it tracks. */
export class Scene {
  readonly graph: SceneGraph;
  readonly types = new TypeNames();
  readonly changes: Changes;
  /** Objects outside the scene whose fields can name what is in it. */
  outsideHolders: () => object[] = () => [];
  readonly #indexes = new WeakMap<SceneNode, number>();
  readonly #tracked = new Set<object>();
  readonly #trackedIds = new WeakMap<object, number>();
  #nextTrackedId = FIRST_TRACKED_ID;

  constructor(graph: SceneGraph) {
    this.graph = graph;
    this.changes = new Changes(graph);
  }

  track(given: object): void {
    const object = this.graph.unwrap(given);
    if (!this.#trackedIds.has(object)) this.#trackedIds.set(object, this.#nextTrackedId++);
    this.#tracked.add(object);
  }

  untrack(object: object): void {
    this.#tracked.delete(this.graph.unwrap(object));
  }

  /** In tree order, the stage first; then the tracked objects that are not on it. */
  liveObjects(): object[] {
    const stage = this.graph.stage();
    return (stage ? this.subtree(stage) : []).concat(this.trackedOffStage());
  }

  /** Looks at no more than the first `most` tracked objects. */
  trackedOffStage(most = Infinity): object[] {
    const objects: object[] = [];
    let seen = 0;
    for (const object of this.#tracked) {
      if (seen++ === most) break;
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
    const stage = this.graph.stage();
    let node = this.graph.isNode(object) ? object : undefined;
    while (node && node !== stage) node = this.graph.parent(node);
    return node !== undefined;
  }

  isLive(object: object): boolean {
    return this.isOnStage(object) || (this.#tracked.has(object) && !this.isDestroyed(object));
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
    const label = composed(this.graph.label(node) ?? "").trim();
    return (label.includes("/") ? tidyPath(label).slice(1) : label) || this.typeOf(node);
  }

  /** The part of its identity that does not say where it is. */
  namesOf(object: object): Identity {
    const names = { instanceId: this.idOf(object), type: this.typeOf(object) };
    if (!this.graph.isNode(object)) return names;
    const label = this.graph.label(object);
    const text = this.graph.text(object);
    const [texture] = this.graph.textureNames(object);
    const field = fieldOf(this, object);
    return {
      ...names,
      ...(label !== undefined && { label }),
      ...(text !== undefined && { text: clip(text, LIMITS.scene.textLength) }),
      ...(texture !== undefined && { texture: shortTextureName(texture) }),
      ...(field !== undefined && { field }),
    };
  }

  identityOf(object: object): Identity {
    const lineage = this.#lineage(object);
    return {
      ...this.namesOf(object),
      ...(lineage && {
        hierarchyPath: `/${lineage.map((node) => this.segmentOf(node)).join("/")}`,
        globalId: ["stage", ...lineage.map((node) => this.indexOf(node))].join("."),
      }),
    };
  }

  identityIfKnown(object: object): Identity | undefined {
    return this.graph.isNode(object) || this.#tracked.has(object)
      ? this.identityOf(this.graph.unwrap(object))
      : undefined;
  }

  /** Its place among its siblings. Remembered, with the next ones', for those who ask for each in turn. */
  indexOf(node: SceneNode): number {
    const parent = this.graph.parent(node) as SceneNode;
    const known = this.#indexes.get(node) ?? 0;
    if (this.graph.childAt(parent, known) === node) return known;
    const siblings = this.graph.children(parent);
    const index = siblings.indexOf(node);
    for (const [offset, next] of siblings.slice(index, index + INDEXED_AHEAD).entries()) {
      this.#indexes.set(next, index + offset);
    }
    return index;
  }

  /** From the stage's child down to the object. Undefined if it is off the stage, or too deep. */
  #lineage(object: object): SceneNode[] | undefined {
    if (!this.graph.isNode(object)) return undefined;
    const stage = this.graph.stage();
    const lineage: SceneNode[] = [];
    for (let node: SceneNode | undefined = object; node; node = this.graph.parent(node)) {
      if (node === stage) return lineage.reverse();
      if (lineage.push(node) > LIMITS.scene.pathDepth) break;
    }
    return undefined;
  }
}
