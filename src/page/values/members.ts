import { CommandError } from "../../protocol/command-error.ts";
import type { MemberSource } from "../../protocol/commands/target.ts";
import { quote, suggest } from "../../protocol/names.ts";
import { thrownMessage } from "../commands/thrown.ts";
import type { Runtime } from "../runtime.ts";
import { TypeResolver } from "../scene/find-type.ts";
import { type NotYetError, notFound } from "../scene/lookup-error.ts";
import { TargetResolver } from "../scene/target-resolver.ts";
import { type EnumNames, enumNameOf } from "./enums.ts";
import { parseMemberPath } from "./member-path.ts";
import { toPlainJson } from "./plain-json.ts";
import { isClass, isWriteOnly, mapKeyFor, memberNames } from "./reflection.ts";

export interface Reading {
  /** Null for `undefined` and for a destroyed object. */
  value: unknown;
  enumNames?: EnumNames;
  note?: string;
}

/** The one resolver behind waits and `get_value`. The path is parsed once, and read many times. */
export class Member {
  readonly #runtime: Runtime;
  readonly #source: MemberSource;
  readonly #segments: string[];
  readonly #owner: TargetResolver | TypeResolver | undefined;

  constructor(runtime: Runtime, source: MemberSource) {
    this.#runtime = runtime;
    this.#source = source;
    this.#segments = parseMemberPath(source.member);
    const { target, findType } = source;
    if (target !== undefined) this.#owner = new TargetResolver(runtime.scene, target);
    else if (findType !== undefined) this.#owner = new TypeResolver(runtime.scene, findType);
  }

  /** Throws `NotYetError` for what may still come to exist, and `CommandError` for the rest. */
  read(): Reading {
    const { scene, enums } = this.#runtime;
    let { value, length, note } = this.#start();
    let owner: unknown;
    for (; length < this.#segments.length; length++) {
      owner = value;
      value = this.#step(owner, length);
    }
    if (typeof value === "function") throw this.#notAValue(value, length);
    const gone = typeof value === "object" && value !== null && scene.isDestroyed(value);
    const enumNames = owner ? enums.of(Object(owner), this.#segments[length - 1] ?? "") : undefined;
    return { value: gone ? null : (value ?? null), enumNames, note };
  }

  #start(): { value: unknown; length: number; note?: string } {
    if (!this.#owner) return this.#runtime.roots.find(this.#segments);
    const found = this.#owner.first();
    return { value: found.object, length: 0, note: found.note };
  }

  #step(owner: unknown, index: number): unknown {
    const { scene, options } = this.#runtime;
    const name = this.#segments[index] as string;
    const missing = (problem: string): NotYetError =>
      notFound(() => `${this.#nameOf(index)} ${problem}`);
    if (owner === null || owner === undefined)
      throw missing(`is null, so it has no ${quote(name)}.`);
    if (typeof owner === "function" && index > 1 && !isClass(owner))
      throw this.#notAValue(owner, index);
    const holder: object = Object(owner);
    if (scene.isDestroyed(holder)) throw missing(`is destroyed, so it has no ${quote(name)}.`);
    if (!options.eval && isDom(holder)) {
      throw new CommandError(
        "eval_disabled",
        `${this.#nameOf(index)} is part of the DOM, which member paths do not enter while eval is off.`,
      );
    }
    if (holder instanceof Map && holder.has(mapKeyFor(holder, name))) {
      return holder.get(mapKeyFor(holder, name));
    }
    if (!(name in holder)) {
      throw notFound(
        () =>
          `${this.#nameOf(index)} has no member ${quote(name)}. ${suggest(name, memberNames(holder), "Members")}`,
      );
    }
    const value = this.#get(holder, name, index);
    if (value === undefined && isWriteOnly(holder, name)) {
      throw new CommandError(
        "invalid_member",
        `${this.#nameOf(index + 1)} has a setter but no getter.`,
      );
    }
    return value;
  }

  #get(holder: object, name: string, index: number): unknown {
    try {
      return Reflect.get(holder, name);
    } catch (thrown) {
      const message = thrownMessage(thrown, this.#runtime.scene);
      throw new CommandError(
        "getter_threw",
        `Reading ${this.#nameOf(index + 1)} threw: ${message}`,
      );
    }
  }

  #notAValue(value: object, length: number): CommandError {
    const problem = isClass(value)
      ? `is a class; name one of its members. ${suggest("", memberNames(value), "Members")}`
      : "is a method. Only fields and getters are read.";
    return new CommandError("invalid_member", `${this.#nameOf(length)} ${problem}`);
  }

  /** What the first `length` segments lead to, for a message. */
  #nameOf(length: number): string {
    const { target, findType } = this.#source;
    if (length > 0) return this.#segments.slice(0, length).join(".");
    return findType ?? `The target ${quote(target)}`;
  }
}

/** A reading as results show it: an enum by its name, anything else as bounded JSON. */
export function show({ value, enumNames }: Reading, { scene }: Runtime, length?: number): unknown {
  return enumNameOf(enumNames, value) ?? toPlainJson(value, scene, length);
}

function isDom(object: object): boolean {
  return object instanceof Node || ("window" in object && object.window === object);
}
