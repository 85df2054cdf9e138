import type { EnumObject } from "../../protocol/game-api.ts";

/** An enum's values by name. */
export type EnumNames = ReadonlyMap<string, string | number>;

/** Which members hold enums. At run time a TypeScript enum's value is a bare number. */
export class Enums {
  readonly #byOwner = new WeakMap<object, Map<string, EnumNames>>();

  register(owner: object, member: string, names: EnumObject): void {
    if (Object(owner) !== owner || typeof member !== "string" || Object(names) !== names) {
      throw new TypeError(
        'registerEnum takes an owner, a member and an enum: registerEnum(Match, "State", MatchState).',
      );
    }
    // A numeric TypeScript enum also maps each value back to its name.
    const forward = Object.entries(names).filter(([name]) => Number.isNaN(Number(name)));
    // A class stands for its static members and for its instances'.
    for (const holder of typeof owner === "function" ? [owner, owner.prototype] : [owner]) {
      const members = this.#byOwner.get(holder) ?? new Map<string, EnumNames>();
      this.#byOwner.set(holder, members.set(member, new Map(forward)));
    }
  }

  of(owner: object, member: string): EnumNames | undefined {
    for (let holder = owner; holder; holder = Object.getPrototypeOf(holder)) {
      const names = this.#byOwner.get(holder)?.get(member);
      if (names) return names;
    }
    return undefined;
  }
}

export function enumNameOf(names: EnumNames | undefined, value: unknown): string | undefined {
  for (const [name, candidate] of names ?? []) if (candidate === value) return name;
  return undefined;
}
