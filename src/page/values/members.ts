import { isReachable } from "../../common/member-names.ts";
import { CommandError } from "../../protocol/command-error.ts";
import type { MemberSource } from "../../protocol/commands/target.ts";
import { quote, suggest } from "../../util/text.ts";
import { type Found, TypeResolver } from "../scene/find-type.ts";
import { NotYetError, notFound, orThrow } from "../scene/lookup-error.ts";
import type { Scene } from "../scene/scene.ts";
import { TargetResolver } from "../scene/target-resolver.ts";
import { type EnumNames, type Enums, enumNameOf } from "./enums.ts";
import { parseMemberPath } from "./member-path.ts";
import { toPlainJson } from "./plain-json.ts";
import { isClass, isWriteOnly, mapKeyFor, memberNames, spellingIn } from "./reflection.ts";
import type { Root, Roots } from "./roots.ts";
import { thrownMessage } from "./thrown.ts";

/** Where a member path can start, and what gives meaning to the values that it leads to. */
export interface MemberScope {
  scene: Scene;
  roots: Roots;
  enums: Enums;
  options: { eval?: boolean };
}

/** A member's value at one moment. */
export interface Reading {
  /** Null for `undefined` and for a destroyed object. */
  value: unknown;
  enumNames?: EnumNames;
  /** For the `text` of a text object: what that shows, as targets read it, without its markup. */
  shownText?: string;
  note?: string;
  matchCount?: number;
}

/** The value at the end of a path, with each object and name on the way to it. */
export interface ResolvedPath {
  value: unknown;
  origin: Root["origin"] | "scene";
  steps: { holder: unknown; name: string }[];
  note?: string;
  matchCount?: number;
}

/** The one resolver behind waits, reads and writes. The path is parsed once, and read many times. */
export class Member {
  readonly #scope: MemberScope;
  readonly #source: Partial<MemberSource>;
  #segments: string[];
  #owner: { find(): Found | NotYetError } | undefined;

  /** Without a `member`, it stands for the target itself. */
  constructor(scope: MemberScope, source: Partial<MemberSource>) {
    const { member, target, findType } = source;
    this.#scope = scope;
    this.#source = source;
    this.#segments =
      member === undefined ? [] : parseMemberPath(member, scope.scene.privateMembers);
    if (target !== undefined) this.#owner = new TargetResolver(scope.scene, target);
    else if (findType !== undefined) this.#owner = new TypeResolver(scope.scene, findType);
  }

  get path(): string {
    return this.#nameOf(this.#segments.length);
  }

  /** Stops looking the target up: the path starts from `object`, by default the present match. */
  pinned(object?: object): this {
    const found = object ? { object } : orThrow(this.#owner?.find());
    this.#owner = found && { find: (): Found => found };
    return this;
  }

  child(name: string): Member {
    if (!isReachable(name, this.#scope.scene.privateMembers)) {
      throw new CommandError("invalid_member", `${this.path} has no public member ${quote(name)}.`);
    }
    const child = new Member(this.#scope, {});
    Object.assign(child.#source, this.#source);
    child.#segments = [...this.#segments, name];
    child.#owner = this.#owner;
    return child;
  }

  /** Throws `NotYetError` for what may still come to exist, and `CommandError` for the rest. */
  read(): Reading {
    return this.readingOf(this.resolve());
  }

  /** As `read`, but it returns the error for a missing target, which a wait meets on every frame. */
  poll(): Reading | NotYetError {
    const found = this.#owner?.find();
    return found instanceof NotYetError ? found : this.readingOf(this.#resolveFrom(found));
  }

  /** Reads the path from `object`. Most of a scene lacks its first name, which gives undefined. */
  readOn(object: object): Reading | undefined {
    const first = spellingIn(object, this.#segments[0] as string);
    return first in object ? this.readingOf(this.#resolveFrom({ object })) : undefined;
  }

  resolve(): ResolvedPath {
    return this.#resolveFrom(orThrow(this.#owner?.find()));
  }

  #resolveFrom(found: Found | undefined): ResolvedPath {
    const start = found
      ? { value: found.object, length: 0, origin: "scene" as const, note: found.note }
      : this.#scope.roots.find(this.#segments);
    const steps: ResolvedPath["steps"] = [];
    let { value } = start;
    for (let index = start.length; index < this.#segments.length; index++) {
      const name = spellingIn(value, this.#segments[index] as string);
      steps.push({ holder: value, name });
      value = this.#step(value, name, index);
    }
    return { value, origin: start.origin, steps, note: start.note, matchCount: found?.matchCount };
  }

  readingOf({ value, steps, note, matchCount }: ResolvedPath): Reading {
    const { scene, enums } = this.#scope;
    if (typeof value === "function") throw this.#notAValue(value, this.#segments.length);
    const gone = typeof value === "object" && value !== null && scene.isDestroyed(value);
    const last = steps.at(-1);
    const enumNames = last && enums.of(Object(last.holder), last.name);
    const shownText =
      last?.name === "text" && scene.graph.isNode(last.holder)
        ? scene.graph.text(last.holder)
        : undefined;
    return { value: gone ? null : (value ?? null), enumNames, shownText, note, matchCount };
  }

  #step(owner: unknown, name: string, index: number): unknown {
    const { scene, options } = this.#scope;
    const missing = (problem: string): NotYetError =>
      notFound(() => `${this.#nameOf(index)} ${problem}`);
    if (owner === null || owner === undefined)
      throw missing(`is null, so it has no ${quote(name)}.`);
    if (typeof owner === "function" && index > 1 && !isClass(owner))
      throw this.#notAValue(owner, index);
    const holder: object = Object(owner);
    if (scene.isDestroyed(holder) && name !== "destroyed") {
      throw missing(`is destroyed, so it has no ${quote(name)}.`);
    }
    if (!options.eval && isDom(holder)) {
      throw new CommandError(
        "eval_disabled",
        `${this.#nameOf(index)} is part of the DOM, which member paths do not enter while eval is off.`,
      );
    }
    const key = mapKeyFor(holder, name);
    if (key !== undefined) return (holder as Map<unknown, unknown>).get(key);
    // Read first, since a Proxy may give values for names that it does not admit to having.
    const value = this.#get(holder, name, index);
    if (value === undefined && !(name in holder)) {
      throw notFound(
        () =>
          `${this.#nameOf(index)} has no member ${quote(name)}. ${suggest(name, memberNames(holder, scene.privateMembers), "Members")}`,
      );
    }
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
      const message = thrownMessage(thrown, this.#scope.scene);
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
export function show(
  { value, enumNames }: Reading,
  { scene }: { scene: Scene },
  length?: number,
): unknown {
  return enumNameOf(enumNames, value) ?? toPlainJson(value, scene, length);
}

function isDom(object: object): boolean {
  return object instanceof Node || ("window" in object && object.window === object);
}
