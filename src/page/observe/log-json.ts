import { BoundedJson, CLASS } from "../values/bounded-json.ts";
import { classNameOf, inherits, isNative, peek, peekText, withoutProxy } from "./inspection.ts";

// A game's subclass may have its own.
const { entries: mapEntries } = Map.prototype;
const { values: setValues } = Set.prototype;
const dateClass = Date;
const { toISOString } = dateClass.prototype;

/** More fields than this are the mark of an engine's object, which leads on to the whole scene. */
const LARGE_INSTANCE = 20;

/** A logged object as JSON, read without running any of the game's code. */
export class LogJson extends BoundedJson {
  #inLargeInstance = false;

  protected member(source: object, key: string): unknown {
    return peek(source, key);
  }

  protected object(given: object): unknown {
    const value = withoutProxy(given);
    if (value !== given) return this.flatten(value);
    if (typeof value === "function") {
      return this.text(`[Function ${peekText(value, "name") || "anonymous"}]`);
    }
    const length = (Array.isArray(value) || ArrayBuffer.isView(value)) && peek(value, "length");
    if (typeof length === "number") return this.list(itemsOf(value, length), length);
    if (inherits(value, Set)) return this.list(setValues.call(value), sizeOf(value, Set));
    if (inherits(value, Map)) {
      return this.map({ [Symbol.iterator]: () => mapEntries.call(value) }, sizeOf(value, Map));
    }
    if (inherits(value, Error)) {
      const cause = peek(value, "cause") === undefined ? [] : ["cause"];
      return this.record([...new Set(["name", "message", ...Object.keys(value), ...cause])], value);
    }
    if (inherits(value, dateClass)) return this.text(toISOString.call(value));
    if (inherits(value, RegExp))
      return this.text(`/${peekText(value, "source")}/${peekText(value, "flags")}`);
    const toJSON = peek(value, "toJSON");
    if (isNative(toJSON)) return this.flatten(toJSON.call(value));
    // Promises, DOM nodes, the window and the like: their own keys say nothing, or far too much.
    const tag = peekText(value, Symbol.toStringTag);
    if (tag && tag !== "Module" && tag !== "EventTarget") return this.text(`[${tag}]`);
    const type = classNameOf(value);
    return !type || type === "Object"
      ? this.record(Object.keys(value), value)
      : this.#instance(value, type);
  }

  /** Not every field may fit. Texts tend to say which object this is, so they go first. */
  #instance(value: object, type: string): unknown {
    if (this.#inLargeInstance) return this.text(`[${type}]`);
    const keys = Object.keys(value);
    const isPublic = (key: string): boolean => !key.startsWith("_");
    const texts = keys.filter((key) => isPublic(key) && peekText(value, key));
    const heading = this.record([CLASS], { [CLASS]: type });
    this.#inLargeInstance = keys.length > LARGE_INSTANCE;
    const fields = this.record([...new Set([...texts, ...keys.filter(isPublic), ...keys])], value);
    this.#inLargeInstance = false;
    return { ...heading, ...fields };
  }
}

function* itemsOf(list: object, length: number): Iterable<unknown> {
  for (let index = 0; index < length; index++) yield peek(list, index);
}

function sizeOf(collection: object, type: MapConstructor | SetConstructor): number {
  return Reflect.get(type.prototype, "size", collection);
}
