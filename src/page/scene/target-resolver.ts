import { isReachable, notPublic } from "../../common/member-names.ts";
import { asKeys } from "../../common/target-keys.ts";
import { CommandError } from "../../protocol/command-error.ts";
import type { Target, TargetKeys } from "../../protocol/commands/target.ts";
import { composed, quote } from "../../util/text.ts";
import type { SceneNode } from "./adapter.ts";
import { whyBlind } from "./blind-spots.ts";
import { DomNode } from "./dom/node.ts";
import { domCandidates, oneForEachText, select } from "./dom/search.ts";
import { fieldValue } from "./fields.ts";
import type { Found } from "./find-type.ts";
import { nodesAtPath } from "./hierarchy-path.ts";
import { type NotYetError, notFound, orThrow } from "./lookup-error.ts";
import { explainNoMatch } from "./no-match.ts";
import { plainText } from "./plain-text.ts";
import type { Scene } from "./scene.ts";
import { atPosition, type KeyTests, keyTests } from "./target-keys.ts";

/** Finds a target's matches. It is made once for a target, and may be asked on every frame. */
export class TargetResolver {
  readonly #scene: Scene;
  readonly #target: Target;
  readonly #keys: TargetKeys;
  readonly #tests: KeyTests;
  readonly #within: TargetResolver | undefined;
  readonly #child: TargetResolver | undefined;

  constructor(scene: Scene, target: Target) {
    const keys = asKeys(target);
    this.#scene = scene;
    this.#target = target;
    this.#keys = keys;
    this.#tests = keyTests(scene, keys);
    [this.#within, this.#child] = [keys.within, keys.parentOf].map((other) =>
      other === undefined ? undefined : new TargetResolver(scene, other),
    );
    const { field } = keys;
    if (field !== undefined && !isReachable(field, scene.privateMembers)) {
      const message = `The target names the field ${quote(field)}, ${notPublic(field)}.`;
      throw new CommandError("invalid_member", message);
    }
  }

  /** Every match that can be read, in tree order. If there is none, see `whyBlind`. */
  all(): object[] {
    const { nth } = this.#keys;
    const matches = this.#scene.graph.snapshot.during(() => this.#preferExact(this.#matches()));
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

  /** Its code is `not_found`, or `unsupported` where the target may be there unread. */
  noMatch(): NotYetError {
    const count = (target: Target): number => new TargetResolver(this.#scene, target).all().length;
    return notFound(
      () => explainNoMatch(this.#scene, this.#target, count),
      () => this.whyBlind(),
    );
  }

  /** Why more may be on the screen than `all` gives, as a message. Undefined if nothing can be. */
  whyBlind(): string | undefined {
    if (this.#child) return this.#child.whyBlind();
    const scopes = this.#within?.all();
    if (scopes?.length === 0) return this.#within?.whyBlind();
    if (scopes?.[0] instanceof DomNode) return undefined;
    const reason = whyBlind(this.#scene, this.#keys);
    return reason && `Cannot tell whether ${quote(this.#target)} is on the screen. ${reason}`;
  }

  /** For answers that need every match, such as a count or "hidden". */
  refuseIfBlind(): void {
    const message = this.whyBlind();
    if (message) throw new CommandError("unsupported", message);
  }

  #matches(): object[] {
    const scene = this.#scene;
    const { ofAny, ofNodes } = this.#tests;
    const [listed, ...others] = this.#lists();
    const tracked = listed ? [] : scene.trackedOffStage();
    const needsNode = ofNodes.length > 0;
    const isCandidate = (object: object): boolean => !needsNode || scene.graph.isNode(object);
    const sets = others.map((list) => new Set(list));
    const tests = [...sets.map((set) => (one: object) => set.has(one)), ...ofNodes, ...ofAny];
    const passing = (objects: readonly object[]): object[] =>
      tests.reduce((left, test) => left.filter(test), objects) as object[];
    const found = listed
      ? passing(listed.filter(isCandidate))
      : passing(scene.walks().flatMap((walk) => this.#tests.shortlist(walk.branch()))).concat(
          passing(tracked.filter(isCandidate)),
        );
    // Scene objects win over the DOM.
    if (!listed) return found.length > 0 ? found : passing(domCandidates(scene, this.#keys));
    const inScene = found.filter((object) => !(object instanceof DomNode));
    return inScene.length > 0 ? inScene : found;
  }

  /** For each key that says where to look: the objects that are there, in tree order. */
  #lists(): object[][] {
    const scene = this.#scene;
    const { globalId, hierarchyPath, field, selector } = this.#keys;
    const lists: object[][] = [];
    if (globalId !== undefined) lists.push([atPosition(scene.graph, globalId) ?? []].flat());
    if (hierarchyPath !== undefined) lists.push(nodesAtPath(scene, hierarchyPath));
    if (selector !== undefined) lists.push(select(scene.graph.dom, selector));
    if (field !== undefined) lists.push(this.#heldIn(field));
    if (this.#child) lists.push(this.#parentsOf(this.#child.all()));
    if (this.#within) lists.push(this.#inside(this.#within.all()));
    return lists;
  }

  #heldIn(field: string): object[] {
    const scene = this.#scene;
    const { graph } = scene;
    const held = new Set<object>();
    const holders = scene.walks().flatMap(({ parents }) => parents);
    for (const holder of [...holders, ...scene.holdersOffStage()]) {
      const value = graph.unwrap(fieldValue(holder, field));
      if (typeof value === "object" && value && scene.isLive(value)) held.add(value);
    }
    return held.size > 1 ? scene.liveObjects().filter((object) => held.has(object)) : [...held];
  }

  #parentsOf(children: object[]): SceneNode[] {
    const { graph } = this.#scene;
    const nodes = children.filter((child) => graph.isNode(child));
    const parents = new Set(nodes.flatMap((node) => graph.parent(node) ?? []));
    if (parents.size < 2) return [...parents];
    const root = nodes[0] instanceof DomNode ? graph.dom?.root() : graph.stage();
    return graph.subtree(root as SceneNode).filter((node) => parents.has(node));
  }

  /** All that may match below any of `scopes`, which come in tree order. */
  #inside(scopes: object[]): SceneNode[] {
    const { graph } = this.#scene;
    const nodes = scopes.filter((scope) => graph.isNode(scope));
    const [only, another] = nodes;
    if (only && !another)
      return graph
        .branches(only)
        .flatMap(this.#tests.shortlist)
        .filter((node) => node !== only);
    const inside = new Set<SceneNode>();
    for (const scope of nodes) {
      if (!inside.has(scope)) for (const node of graph.subtree(scope).slice(1)) inside.add(node);
    }
    return [...inside];
  }

  /** A label in the same case wins over one in another, and a whole text over a part. */
  #preferExact(matches: object[]): object[] {
    const { graph } = this.#scene;
    const { label, text } = this.#keys;
    const prefer = (nodes: object[], isExact: (node: SceneNode) => boolean): object[] => {
      const exact = nodes.length > 1 ? nodes.filter(isExact) : nodes;
      return exact.length > 0 ? exact : nodes;
    };
    const [inCase, whole] = [
      typeof label === "string" && composed(label),
      typeof text === "string" && plainText(text),
    ];
    const labelled = inCase
      ? prefer(matches, (node) => composed(graph.label(node) ?? "") === inCase)
      : matches;
    if (!whole) return text === undefined ? labelled : oneForEachText(labelled);
    return oneForEachText(prefer(labelled, (node) => plainText(graph.text(node)) === whole));
  }
}
