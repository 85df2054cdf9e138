import { LIMITS } from "../../protocol/limits.ts";
import { isAddedToAll } from "../platform/for-game.ts";
import { BoundedJson, CLASS } from "./bounded-json.ts";
import { gettersOf } from "./reflection.ts";

/** Gives a scene object's identity, and undefined for any other object. */
export interface Identifier {
  identityIfKnown(value: object): object | undefined;
  /** The name of any object's class. */
  typeOf(value: object): string;
}

/** A game's own class may extend EventTarget. */
const SEEN_INTO = new Set(["Module", "EventTarget"]);
/** Getters may make new objects without end, as a vector's `normalized` does. */
const GETTER_DEPTH = 4;

/**
 * Any value as readable JSON of about `length` characters at most. It never throws, and it stops
 * reading when the room runs out, so its cost is bounded too.
 */
export function toPlainJson(
  value: unknown,
  identifier: Identifier,
  length: number = LIMITS.resultLength,
): unknown {
  if (typeof value === "boolean" || Number.isFinite(value)) return value;
  return new ResultJson(identifier, length).flatten(value);
}

/** Reads objects as the game's own code would, through their getters and `toJSON`. */
class ResultJson extends BoundedJson {
  readonly #identifier: Identifier;
  #getterDepth = 0;

  constructor(identifier: Identifier, room: number) {
    super(room);
    this.#identifier = identifier;
  }

  protected member(source: object, key: string): unknown {
    return Reflect.get(source, key);
  }

  protected object(value: object): unknown {
    if (typeof value === "function") return this.text(`[Function ${value.name || "anonymous"}]`);
    const identity = this.#identifier.identityIfKnown(value);
    if (identity) return this.record(Object.keys(identity), identity);
    if (Array.isArray(value)) return this.list(value, value.length);
    if (value instanceof Set) return this.list(value, value.size);
    if (value instanceof Map) return this.map(value, value.size);
    if (value instanceof Error) {
      const keys = [
        "name",
        "message",
        ...Object.keys(value),
        ...("cause" in value ? ["cause"] : []),
      ];
      return this.record([...new Set(keys)], value);
    }
    if (ArrayBuffer.isView(value) && "length" in value) {
      return this.list(value as Uint8Array, Number(value.length));
    }
    if (value instanceof RegExp) return this.text(String(value));
    const { toJSON } = value as { toJSON?: unknown };
    if (typeof toJSON === "function" && !isAddedToAll("toJSON", toJSON))
      return this.flatten(toJSON.call(value));
    // Promises, DOM nodes, the window and the like: their own keys say nothing, or far too much.
    const tag = (value as { [Symbol.toStringTag]?: unknown })[Symbol.toStringTag];
    if (typeof tag === "string" && !SEEN_INTO.has(tag)) return this.text(`[${tag}]`);
    const prototype = Object.getPrototypeOf(value);
    if (prototype === null || prototype === Object.prototype)
      return this.record(Object.keys(value), value);
    return this.#instance(value);
  }

  /** Private state shows through the getters that read it, under the name of its class. */
  #instance(value: object): unknown {
    const fields = fieldsOf(value);
    const { all, ofPrivate } = gettersOf(Object.getPrototypeOf(value));
    // A compiler may have turned private fields into something else, and then no field is left.
    const getters = fields.length === 0 ? all : ofPrivate;
    if (fields.length > 0 && getters.length === 0) return this.record(fields, value);
    const type = this.#identifier.typeOf(value);
    if (this.#getterDepth === GETTER_DEPTH) return this.text(`[${type}]`);
    const heading = type === "Object" ? {} : this.record([CLASS], { [CLASS]: type });
    this.#getterDepth++;
    const members = this.record([...new Set([...fields, ...getters])], value);
    this.#getterDepth--;
    return { ...heading, ...members };
  }
}

/** An instance's `_x` field stands for its public `x` getter if it has one, and is hidden if not. */
function fieldsOf(instance: object): string[] {
  const names = Object.keys(instance).map((key) => key.replace(/^_+/, ""));
  return [...new Set(names.filter((name) => name in instance))];
}
