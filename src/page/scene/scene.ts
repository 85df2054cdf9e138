import type { Identity, Wanted } from "../../protocol/commands/target.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip, composed, quote } from "../../util/text.ts";
import type { Canvases } from "../platform/canvases.ts";
import type { ShadowRoots } from "../platform/shadow-roots.ts";
import type { SceneNode } from "./adapter.ts";
import { DomNode } from "./dom/node.ts";
import type { DomTree } from "./dom/tree.ts";
import type { Engines } from "./engines.ts";
import { fieldOf } from "./fields.ts";
import { SceneGraph } from "./graph.ts";
import { tidyPath } from "./plain-text.ts";
import { shownCanvas } from "./stage-dom.ts";
import { shortTextureName } from "./texture-names.ts";
import { TypeNames } from "./type-names.ts";
import type { Walk } from "./walk.ts";

/** Far above any id of an engine, so that scene objects also sort first. */
const FIRST_TRACKED_ID = 9_000_000_001;
/** How many objects off the stage are searched for the field that holds a node. */
const OUTSIDE_HOLDERS = 64;
const PATH_LENGTH = 120;

/** The game's live objects, which are those on the stage and those that it tracks, and their names. */
export class Scene {
  readonly engines: Engines;
  readonly canvases: Canvases;
  readonly shadowRoots: ShadowRoots;
  readonly graph: SceneGraph;
  readonly types = new TypeNames();
  /** Objects outside the scene whose fields can name what is in it. */
  outsideHolders: () => object[] = () => [];
  /** The test for one entry of `where`. Member paths are read in a layer above this one. */
  whereTest: (path: string, wanted: Wanted) => (object: object) => boolean = () => () => false;
  /** Whether names that start with `_` can be reached. */
  privateMembers = false;
  /** Whether the game has drawn, or has been given its time to. */
  isReady: () => boolean = () => true;
  readonly #tracked = new Set<object>();
  readonly #trackedIds = new WeakMap<object, number>();
  #nextTrackedId = FIRST_TRACKED_ID;

  constructor(engines: Engines, canvases: Canvases, shadowRoots: ShadowRoots, dom?: DomTree) {
    this.engines = engines;
    this.canvases = canvases;
    this.shadowRoots = shadowRoots;
    this.graph = new SceneGraph(engines, dom);
  }

  /** Whether the game has ever called `track`. */
  get tracksObjects(): boolean {
    return this.#nextTrackedId > FIRST_TRACKED_ID;
  }

  /** Whether the DOM is all that there is of the game, for now. */
  isAllDom(): boolean {
    const { engines, graph } = this;
    if (!graph.dom || graph.stage() || engines.isStarting() || engines.hasOnlyOverlays())
      return false;
    return this.isReady() && !shownCanvas(this);
  }

  track(given: object): void {
    const object = this.graph.unwrap(given);
    if (!this.#trackedIds.has(object)) this.#trackedIds.set(object, this.#nextTrackedId++);
    this.#tracked.add(object);
  }

  untrack(object: object): void {
    this.#tracked.delete(this.graph.unwrap(object));
  }

  /** In tree order. */
  onStage(): readonly SceneNode[] {
    const stage = this.graph.stage();
    return stage ? this.graph.subtree(stage) : [];
  }

  /** The stage's trees, in order. */
  walks(): Walk[] {
    const stage = this.graph.stage();
    return stage ? this.graph.walks(stage) : [];
  }

  /** Those on the stage, then the tracked objects that are not on it. */
  liveObjects(): object[] {
    return this.onStage().concat(this.trackedOffStage());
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

  /** The exposed and the tracked objects, whose fields may hold nodes. */
  holdersOffStage(most = Infinity): object[] {
    return [...this.outsideHolders(), ...this.trackedOffStage(most)].slice(0, most);
  }

  isDestroyed(object: object): boolean {
    if (this.graph.isDestroyed(object)) return true;
    return this.#trackedIds.has(object) && "destroyed" in object && object.destroyed === true;
  }

  isOnStage(object: object): boolean {
    return this.graph.isNode(object) && this.graph.viewOf(object) !== undefined;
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
    const { graph } = this;
    const names = { instanceId: this.idOf(object), type: this.typeOf(object) };
    if (!graph.isNode(object)) return names;
    const [label, text] = [graph.label(object), graph.text(object)];
    const [texture] = graph.textureNames(object);
    const field = fieldOf(
      graph,
      object,
      this.holdersOffStage(OUTSIDE_HOLDERS),
      this.privateMembers,
    );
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
    const [path, root] = object instanceof DomNode ? [["DOM"], "dom"] : [[], "stage"];
    return {
      ...this.namesOf(object),
      ...(lineage && {
        hierarchyPath: `/${[...path, ...lineage.map((node) => this.segmentOf(node))].join("/")}`,
        globalId: [root, ...lineage.map((node) => this.graph.indexOf(node))].join("."),
      }),
    };
  }

  identityIfKnown(object: object): Identity | undefined {
    return this.graph.isNode(object) || this.#tracked.has(object)
      ? this.identityOf(this.graph.unwrap(object))
      : undefined;
  }

  /** One line for a message: `Text 12 /Hud/Text (text "Play", field "caption")`. */
  describe(object: object): string {
    const { type, instanceId, hierarchyPath, label, text, texture, field } =
      this.identityOf(object);
    const names = Object.entries({ label: hierarchyPath ? undefined : label, text, texture, field })
      .filter(([, name]) => name !== undefined)
      .map(([key, name]) => `${key} ${quote(name)}`);
    const path = hierarchyPath && clip(hierarchyPath.replace(/\s+/g, " "), PATH_LENGTH);
    return [type, instanceId, path, names.length > 0 && `(${names.join(", ")})`]
      .filter((part) => part || part === 0)
      .join(" ");
  }

  /** From the child of the stage, or of the body, down to the object. Undefined if it is off the stage, or too deep. */
  #lineage(object: object): SceneNode[] | undefined {
    if (!this.graph.isNode(object)) return undefined;
    const root = object instanceof DomNode ? this.graph.dom?.root() : this.graph.stage();
    const lineage: SceneNode[] = [];
    for (let node: SceneNode | undefined = object; node; node = this.graph.parent(node)) {
      if (node === root) return lineage.reverse();
      if (lineage.push(node) > LIMITS.scene.pathDepth) break;
    }
    return undefined;
  }
}
