import { messageOf } from "../../protocol/command-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../util/text.ts";
import { gettersOf } from "./reflection.ts";

/** Gives a scene object's identity, and undefined for any other object. */
export interface Identifier {
  identityIfKnown(value: object): object | undefined;
  /** The name of any object's class. */
  typeOf(value: object): string;
}

const MORE = "…";
/** A game's own class may extend EventTarget. */
const SEEN_INTO = new Set(["Module", "EventTarget"]);
const CLASS = "[class]";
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
  return new Flattener(identifier, length).flatten(value);
}

class Flattener {
  readonly #identifier: Identifier;
  readonly #ancestors: object[] = [];
  #room: number;
  #getterDepth = 0;

  constructor(identifier: Identifier, room: number) {
    this.#identifier = identifier;
    this.#room = room;
  }

  flatten(value: unknown): unknown {
    if (value === undefined || value === null) return this.#spend(null);
    if (typeof value === "boolean" || Number.isFinite(value)) return this.#spend(value);
    if (typeof value === "function") return this.#text(`[Function ${value.name || "anonymous"}]`);
    if (typeof value === "bigint") return this.#text(`${value}n`);
    if (typeof value !== "object") return this.#text(String(value));
    if (this.#ancestors.includes(value)) return this.#text("[Circular]");
    if (this.#ancestors.length >= LIMITS.resultDepth) return this.#text("[Too deep]");
    this.#ancestors.push(value);
    const plain = this.#guarded(() => this.#object(value));
    this.#ancestors.pop();
    return plain;
  }

  #object(value: object): unknown {
    const identity = this.#identifier.identityIfKnown(value);
    if (identity) return this.#record(Object.keys(identity), identity);
    if (Array.isArray(value)) return this.#list(value, value.length);
    if (value instanceof Set) return this.#list(value, value.size);
    if (value instanceof Map) return this.#map(value);
    if (value instanceof Error) {
      const keys = [
        "name",
        "message",
        ...Object.keys(value),
        ...("cause" in value ? ["cause"] : []),
      ];
      return this.#record([...new Set(keys)], value);
    }
    if (ArrayBuffer.isView(value) && "length" in value) {
      return this.#list(value as Uint8Array, Number(value.length));
    }
    if (value instanceof RegExp) return this.#text(String(value));
    if ("toJSON" in value && typeof value.toJSON === "function")
      return this.flatten(value.toJSON());
    // Promises, DOM nodes, the window and the like: their own keys say nothing, or far too much.
    const tag = (value as { [Symbol.toStringTag]?: unknown })[Symbol.toStringTag];
    if (typeof tag === "string" && !SEEN_INTO.has(tag)) return this.#text(`[${tag}]`);
    const prototype = Object.getPrototypeOf(value);
    if (prototype === null || prototype === Object.prototype)
      return this.#record(Object.keys(value), value);
    return this.#instance(value);
  }

  /** Private state shows through the getters that read it, under the name of its class. */
  #instance(value: object): unknown {
    const fields = fieldsOf(value);
    const { all, ofPrivate } = gettersOf(Object.getPrototypeOf(value));
    // A compiler may have turned private fields into something else, and then no field is left.
    const getters = fields.length === 0 ? all : ofPrivate;
    if (fields.length > 0 && getters.length === 0) return this.#record(fields, value);
    const type = this.#identifier.typeOf(value);
    if (this.#getterDepth === GETTER_DEPTH) return this.#text(`[${type}]`);
    const heading = type === "Object" ? {} : this.#record([CLASS], { [CLASS]: type });
    this.#getterDepth++;
    const members = this.#record([...new Set([...fields, ...getters])], value);
    this.#getterDepth--;
    return { ...heading, ...members };
  }

  #map(map: Map<unknown, unknown>): unknown {
    const record: Record<string, unknown> = Object.create(null);
    let taken = 0;
    for (const [key, item] of map) {
      if (typeof key === "object" || String(key) in record) return this.#list(map, map.size);
      record[String(key)] = item;
      if (++taken > this.#room) break;
    }
    return this.#record(Object.keys(record), record, map.size);
  }

  #list(items: Iterable<unknown>, count: number): unknown[] {
    const list: unknown[] = [];
    this.#room -= 3;
    for (const item of items) {
      if (this.#room <= 0) return [...list, this.#spend(`${MORE} ${count - list.length} more`)];
      list.push(this.flatten(item));
    }
    return list;
  }

  #record(keys: readonly string[], source: object, count = keys.length): object {
    const entries: [string, unknown][] = [];
    this.#room -= 3;
    for (const key of keys) {
      if (this.#room <= 0) {
        entries.push([MORE, this.#spend(`${count - entries.length} more`)]);
        break;
      }
      entries.push([this.#text(key), this.#guarded(() => this.flatten(Reflect.get(source, key)))]);
    }
    return Object.fromEntries(entries);
  }

  #guarded(read: () => unknown): unknown {
    try {
      return read();
    } catch (thrown) {
      return this.#text(`[Threw: ${thrown instanceof Error ? messageOf(thrown) : typeof thrown}]`);
    }
  }

  #text(text: string): string {
    return this.#spend(clip(text, Math.max(this.#room, 40)));
  }

  #spend<Value>(value: Value): Value {
    this.#room -= JSON.stringify(value).length + 1;
    return value;
  }
}

/** An instance's `_x` field stands for its public `x` getter if it has one, and is hidden if not. */
function fieldsOf(instance: object): string[] {
  const names = Object.keys(instance).map((key) => key.replace(/^_+/, ""));
  return [...new Set(names.filter((name) => name in instance))];
}
