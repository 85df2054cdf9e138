import { quote, suggest } from "../../util/text.ts";
import { whyBlind } from "./blind-spots.ts";
import { DomNode } from "./dom/node.ts";
import { type NotYetError, notFound, orThrow } from "./lookup-error.ts";
import type { Scene } from "./scene.ts";
import { type BoundType, classesOf } from "./type-names.ts";

export interface Found {
  object: object;
  note?: string;
  /** How many objects matched, if more than this one did. */
  matchCount?: number;
}

/** Tests for a registered name, else an engine type or a class name. Subclasses count. */
export function typeTest(scene: Scene, name: string): (object: object) => boolean {
  const { types, graph } = scene;
  const lower = name.toLowerCase();
  const isName = (other: unknown): boolean => `${other}`.toLowerCase() === lower;
  const byPrototype = new Map<object, boolean>();
  let version = -1;
  let bound: BoundType | undefined;
  return (object) => {
    if (version !== types.version) [version, bound] = [types.version, types.bindLoosely(name)];
    if (bound) return object instanceof bound.type;
    if (object instanceof DomNode) return isName(object.tag);
    const prototype = Object.getPrototypeOf(object);
    if (!byPrototype.has(prototype)) {
      const engineTypes = graph.isNode(object) ? graph.types(object) : [];
      const classNames = classesOf(object).map((type) => type.name);
      // Letter case is all that tells a minifier's `e` from its `E`.
      const named = name.length > 2 ? classNames.some(isName) : classNames.includes(name);
      byPrototype.set(prototype, named || engineTypes.some(isName));
    }
    return byPrototype.get(prototype) === true;
  };
}

/** Finds the live instance with the lowest id. One on the stage comes before a tracked one. */
export class TypeResolver {
  readonly #scene: Scene;
  readonly #name: string;
  readonly #test: (object: object) => boolean;

  constructor(scene: Scene, typeName: string) {
    this.#scene = scene;
    this.#name = typeName.trim();
    this.#test = typeTest(scene, this.#name);
  }

  first(): Found {
    return orThrow(this.find());
  }

  find(): Found | NotYetError {
    const onStage = this.#scene
      .walks()
      .flatMap((walk) => walk.branch().select("kind", (_, node) => this.#test(node)));
    if (onStage.length > 0) return this.#lowest(onStage);
    return this.#lowest(this.#scene.trackedOffStage().filter(this.#test));
  }

  #lowest(candidates: object[]): Found | NotYetError {
    const scene = this.#scene;
    const name = this.#name;
    if (candidates.length === 0) {
      return notFound(
        () => noInstance(scene, name),
        () => (scene.types.bindLoosely(name) ? undefined : whyBlind(scene, { type: name })),
      );
    }
    const object = candidates.reduce((a, b) => (scene.idOf(b) < scene.idOf(a) ? b : a));
    const ambiguity =
      candidates.length > 1 &&
      `${candidates.length} live instances of ${this.#name}; the one with the lowest instanceId, ${scene.idOf(object)}, was used. Pass target to choose.`;
    const notes = [scene.types.bindLoosely(this.#name)?.note, ambiguity];
    const matchCount = ambiguity ? candidates.length : undefined;
    return { object, note: notes.filter(Boolean).join(" ") || undefined, matchCount };
  }
}

function noInstance(scene: Scene, name: string): string {
  const registered = scene.types.bindLoosely(name)?.name;
  if (registered) return `No live instance of ${registered}: none is on the stage or tracked.`;
  const live = scene.liveObjects().map((object) => scene.typeOf(object));
  const known = [...new Set([...scene.types.names(), ...live])].sort();
  return `No live object has the type ${quote(name)}. ${suggest(name, known, "Known types")}${renamingHint(scene)}`;
}

/** The engine's own classes tell whether a minifier has been at work. */
export function renamingHint({ graph }: Scene): string {
  const stage = graph.stage();
  const types = stage ? graph.types(stage) : [];
  const isMinified =
    stage && !classesOf(stage).some(({ name }) => types.some((type) => name.includes(type)));
  return isMinified ? " A build renames classes; registerType gives one a name that lasts." : "";
}
