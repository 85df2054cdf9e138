import { messageOf } from "../../protocol/command-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../util/text.ts";

const MORE = "…";
/** The key under which an instance shows the name of its class. */
export const CLASS = "[class]";

/**
 * Turns a value into JSON of about `room` characters, and stops reading when they are used up. It
 * handles cycles, depth and what JSON lacks. A subclass decides how to look inside an object.
 */
export abstract class BoundedJson {
  readonly #ancestors: object[] = [];
  #room: number;

  constructor(room: number) {
    this.#room = room;
  }

  /** The JSON for an object or a function. */
  protected abstract object(value: object): unknown;
  protected abstract member(source: object, key: string): unknown;

  flatten(value: unknown): unknown {
    if (value === undefined || value === null) return this.#spend(null);
    if (typeof value === "boolean" || Number.isFinite(value)) return this.#spend(value);
    if (typeof value === "bigint") return this.text(`${value}n`);
    if (typeof value !== "object" && typeof value !== "function") return this.text(String(value));
    if (this.#ancestors.includes(value)) return this.text("[Circular]");
    if (this.#ancestors.length >= LIMITS.resultDepth) return this.text("[Too deep]");
    this.#ancestors.push(value);
    const plain = this.#guarded(() => this.object(value));
    this.#ancestors.pop();
    return plain;
  }

  /** A record if its keys can be text, and else a list of pairs. */
  protected map(map: Iterable<[unknown, unknown]>, size: number): unknown {
    const record: Record<string, unknown> = Object.create(null);
    let taken = 0;
    for (const [key, item] of map) {
      if (key === null || Object(key) === key || String(key) in record) return this.list(map, size);
      record[String(key)] = item;
      if (++taken > this.#room) break;
    }
    return this.record(Object.keys(record), record, size);
  }

  protected list(items: Iterable<unknown>, count: number): unknown[] {
    const list: unknown[] = [];
    this.#room -= 3;
    for (const item of items) {
      if (this.#room <= 0) return [...list, this.#spend(`${MORE} ${count - list.length} more`)];
      list.push(this.flatten(item));
    }
    return list;
  }

  protected record(keys: readonly string[], source: object, count = keys.length): object {
    const entries: [string, unknown][] = [];
    this.#room -= 3;
    for (const key of keys) {
      if (this.#room <= 0) {
        entries.push([MORE, this.#spend(`${count - entries.length} more`)]);
        break;
      }
      entries.push([this.text(key), this.#guarded(() => this.flatten(this.member(source, key)))]);
    }
    return Object.fromEntries(entries);
  }

  #guarded(read: () => unknown): unknown {
    try {
      return read();
    } catch (thrown) {
      return this.text(`[Threw: ${thrown instanceof Error ? messageOf(thrown) : typeof thrown}]`);
    }
  }

  protected text(text: string): string {
    return this.#spend(clip(text, Math.max(this.#room, 40)));
  }

  #spend<Value>(value: Value): Value {
    this.#room -= JSON.stringify(value).length + 1;
    return value;
  }
}
