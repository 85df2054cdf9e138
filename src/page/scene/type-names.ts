import type { AnyClass } from "../../protocol/game-api.ts";
import { quote } from "../../util/text.ts";

export interface BoundType {
  name: string;
  type: AnyClass;
  /** Set when a bare name fitted several types. */
  note?: string;
}

/** The names that the game has given its classes. */
export class TypeNames {
  /** Goes up with each registration, which can change what any name means. */
  version = 0;
  readonly #types = new Map<string, AnyClass>();
  readonly #names = new Map<unknown, string>();
  /** A path is matched against the type of every object that has no label. */
  #byPrototype = new WeakMap<object, string | null>();

  register(name: string, type: AnyClass): void {
    if (typeof name !== "string" || typeof type !== "function") {
      throw new TypeError(
        'registerType takes a name and a class: registerType("Game.Boss", Boss).',
      );
    }
    this.version++;
    this.#types.set(name, type);
    this.#names.set(type, name);
    this.#byPrototype = new WeakMap();
  }

  names(): string[] {
    return [...this.#types.keys()];
  }

  /** The registered name of the object's class, or of its nearest base that has one. */
  nameOf(object: object): string | undefined {
    const prototype = Object.getPrototypeOf(object) ?? Object.prototype;
    let name = this.#byPrototype.get(prototype);
    if (name === undefined) {
      name = this.#names.get(classesOf(object).find((type) => this.#names.has(type))) ?? null;
      this.#byPrototype.set(prototype, name);
    }
    return name ?? undefined;
  }

  /** As `bind`, but where no name fits in this letter case, one in another does. */
  bindLoosely(name: string): BoundType | undefined {
    const ending = `.${name.toLowerCase()}`;
    const respelt = (): string | undefined =>
      this.names().find((full) => `.${full.toLowerCase()}`.endsWith(ending));
    return this.bind(name) ?? this.bind(respelt()?.slice(-name.length) ?? name);
  }

  /** Takes a full name, or the last part of one. */
  bind(name: string): BoundType | undefined {
    const exact = this.#types.get(name);
    if (exact) return { name, type: exact };
    const fitting = [...this.#types].filter(([full]) => full.endsWith(`.${name}`));
    const [first] = fitting.sort(([a], [b]) => (a < b ? -1 : 1));
    if (!first) return undefined;
    const note = `${quote(name)} names ${fitting.length} types, and ${first[0]} was used. Give the full name to choose.`;
    return { name: first[0], type: first[1], ...(fitting.length > 1 && { note }) };
  }
}

/** The object's class and its bases, most specific first. */
export function classesOf(object: object): { name: string }[] {
  const classes: { name: string }[] = [];
  let prototype = Object.getPrototypeOf(object);
  for (
    ;
    prototype && prototype !== Object.prototype;
    prototype = Object.getPrototypeOf(prototype)
  ) {
    if (Object.hasOwn(prototype, "constructor")) classes.push(prototype.constructor);
  }
  return classes;
}
