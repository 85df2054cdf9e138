import { asKeys } from "../../common/target-keys.ts";
import type { Target, TargetKeys } from "../../protocol/commands/target.ts";
import { composed, quote } from "../../util/text.ts";
import { fieldValue, holdersOffStage } from "./fields.ts";
import type { Found } from "./find-type.ts";
import type { SceneNode } from "./graph.ts";
import { isAtPath, nodesAtPath, tidyPath } from "./hierarchy-path.ts";
import { type NotYetError, notFound, orThrow } from "./lookup-error.ts";
import { explainNoMatch } from "./no-match.ts";
import type { Scene } from "./scene.ts";
import { StageSet } from "./stage-set.ts";
import { atPosition, ownKeys, plainText } from "./target-keys.ts";
import { descendantsOf, inTreeOrder } from "./tree-order.ts";

/** Up to this many candidates each look for a `within` ancestor. For more, that is searched. */
const FEW = 64;

/** Made once for a target and asked on every frame. It costs by the matches, not by the scene. */
export class TargetResolver {
  readonly #scene: Scene;
  readonly #target: Target;
  readonly #keys: TargetKeys;
  readonly #path: string | undefined;
  readonly #fits: (object: object) => boolean;
  /** The nodes that fit; or, for a `field` target, the nodes that may have the field. */
  readonly #onStage: StageSet;
  readonly #within: TargetResolver | undefined;
  #lastWithGuid: object | undefined;
  #askedBefore = false;

  constructor(scene: Scene, target: Target) {
    const keys = asKeys(target);
    const { test, aspects } = ownKeys(scene, keys);
    this.#scene = scene;
    this.#target = target;
    this.#keys = keys;
    this.#path = keys.hierarchyPath === undefined ? undefined : tidyPath(keys.hierarchyPath);
    this.#fits = (object) => (aspects.length === 0 || scene.graph.isNode(object)) && test(object);
    this.#onStage =
      keys.field === undefined
        ? new StageSet(scene, aspects, test)
        : new StageSet(scene, [], (node) => scene.graph.childAt(node, 0) !== undefined);
    this.#within = keys.within === undefined ? undefined : new TargetResolver(scene, keys.within);
  }

  /** Every match, in tree order. It may be empty. */
  all(): object[] {
    const { nth, guid } = this.#keys;
    const scene = this.#scene;
    const path = this.#path;
    const named = this.#named();
    let matches = this.#candidates(named);
    if (path !== undefined) matches = matches.filter((node) => isAtPath(scene, node, path));
    if (guid !== undefined) matches = matches.filter((object) => hasGuid(object, guid));
    if (matches.length > 1) matches = this.#preferExact(matches);
    if (named || !this.#onStage.isInTreeOrder) matches = inTreeOrder(scene, matches);
    if (guid !== undefined && matches.length === 1 && !nth) [this.#lastWithGuid] = matches;
    return nth === undefined ? matches : matches.slice(nth, nth === -1 ? undefined : nth + 1);
  }

  /** The first match, with a note if there are more. Throws `NotYetError` if there is none. */
  first(): Found {
    return orThrow(this.find());
  }

  find(): Found | NotYetError {
    const matches = this.all();
    const [object] = matches;
    if (!object) return this.noMatch();
    if (matches.length === 1) return { object };
    const note = `${matches.length} objects match ${quote(this.#target)}; the first, instanceId ${this.#scene.idOf(object)}, was used.`;
    return { object, note, matchCount: matches.length };
  }

  noMatch(): NotYetError {
    const count = (target: Target): number => new TargetResolver(this.#scene, target).all().length;
    return notFound(() => explainNoMatch(this.#scene, this.#target, count));
  }

  #candidates(named: object[] | undefined): object[] {
    const scene = this.#scene;
    const onStage = named ? undefined : this.#onStage.read();
    const others = (named ?? scene.trackedOffStage()).filter(this.#fits);
    if (!onStage?.size && others.length === 0) return others;
    const scopes = this.#within?.all();
    if (scopes && onStage && onStage.size > FEW) {
      return [...descendantsOf(scene, scopes)].filter((node) => onStage.has(node));
    }
    const pool = [...(onStage ?? []), ...others];
    return scopes ? this.#inside(pool, scopes) : pool;
  }

  /** The objects that a key points to directly. Undefined if no key does. */
  #named(): object[] | undefined {
    const { globalId, field, guid } = this.#keys;
    const isFirst = !this.#askedBefore;
    this.#askedBefore = true;
    // Following a path reads every sibling on the way: less than the scene, more than its changes.
    if (isFirst && this.#path !== undefined && (globalId ?? field) === undefined)
      return nodesAtPath(this.#scene, this.#path);
    const held = field === undefined ? undefined : this.#heldIn(field);
    if (globalId !== undefined) {
      const node = atPosition(this.#scene, globalId);
      return node && (held?.includes(node) ?? true) ? [node] : [];
    }
    // No change to a guid can be heard of. But it is unique, so the last holder is tried first.
    const last = this.#lastWithGuid;
    return held ?? (last && hasGuid(last, guid) && this.#scene.isLive(last) ? [last] : undefined);
  }

  #heldIn(field: string): object[] {
    const scene = this.#scene;
    const held = new Set<object>();
    for (const holders of [this.#onStage.read(), holdersOffStage(scene)]) {
      for (const holder of holders) {
        const value = scene.graph.unwrap(fieldValue(holder, field));
        if (typeof value === "object" && value && scene.isLive(value)) held.add(value);
      }
    }
    return [...held];
  }

  #inside(objects: object[], scopes: object[]): object[] {
    const { graph } = this.#scene;
    const roots = new Set(scopes);
    return objects.filter((object) => {
      let at: SceneNode | undefined = graph.isNode(object) ? graph.parent(object) : undefined;
      while (at && !roots.has(at)) at = graph.parent(at);
      return at !== undefined;
    });
  }

  #preferExact(matches: object[]): object[] {
    const { graph } = this.#scene;
    const { label, text } = this.#keys;
    const prefer = (nodes: object[], isExact: (node: SceneNode) => boolean): object[] => {
      const exact = nodes.length > 1 ? nodes.filter(isExact) : nodes;
      return exact.length > 0 ? exact : nodes;
    };
    const whole = plainText(text);
    const inCase = label && composed(label);
    const labelled = inCase
      ? prefer(matches, (node) => composed(graph.label(node) ?? "") === inCase)
      : matches;
    return whole ? prefer(labelled, (node) => plainText(graph.text(node)) === whole) : labelled;
  }
}

function hasGuid(object: object, guid: string | undefined): boolean {
  try {
    return "guid" in object && String(object.guid) === guid;
  } catch {
    // One object's broken getter must not hide the others.
    return false;
  }
}
