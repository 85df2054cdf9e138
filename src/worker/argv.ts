import { z } from "zod";
import { type Finding, unknownName } from "../common/canonical.ts";
import { alternatives } from "../common/json-schema.ts";
import { checkParameters, parameterError } from "../common/parameters.ts";
import type { CatalogEntry } from "../protocol/catalog.ts";
import { messageOf } from "../protocol/command-error.ts";
import { builtInNamed } from "../protocol/commands/index.ts";
import { LIMITS } from "../protocol/limits.ts";
import { matchName, quote } from "../util/text.ts";
import { booleanOf, typesOf, valueOfWord } from "./word-value.ts";

/** Turns the words after a command's name into its parameters. Throws with every problem. */
export function bindArgv(entry: CatalogEntry, words: readonly string[]): Record<string, unknown> {
  const binding = new Binding(entry);
  binding.read(words);
  const parameters = Object.fromEntries(binding.values);
  if (binding.problems.length === 0) return parameters;
  const others = validate(entry, parameters).filter(({ path }) => !binding.isReportedAlready(path));
  throw parameterError(entry.name, [...binding.problems, ...others]);
}

/** A line that binds is validated where it runs. One that does not gets those problems as well. */
function validate({ name, schema }: CatalogEntry, parameters: object): Finding[] {
  try {
    const args = builtInNamed(name)?.args ?? z.fromJSONSchema(schema);
    return checkParameters(args, schema, parameters).problems;
  } catch {
    // zod cannot read every JSON Schema back.
    return [];
  }
}

class Binding {
  readonly values = new Map<string, unknown>();
  readonly problems: Finding[] = [];
  readonly #entry: CatalogEntry;
  /** In positional order. */
  readonly #names: string[];
  readonly #given = new Set<string>();

  constructor(entry: CatalogEntry) {
    this.#entry = entry;
    this.#names = entry.parameters.map(({ name }) => name);
  }

  read(words: readonly string[]): void {
    const end = words.includes("--") ? words.indexOf("--") : words.length;
    const positionals: string[] = [];
    for (let at = 0; at < end && this.problems.length < LIMITS.problems; at++) {
      const [word = "", next] = words.slice(at, at + 2);
      const flag = word.startsWith("--") ? word : this.#mistypedFlag(word);
      if (flag === undefined) positionals.push(word);
      else if (this.#flag(flag, next?.startsWith("--") ? undefined : next)) at++;
    }
    this.#fill(positionals.concat(words.slice(end + 1)));
  }

  /** Whether a parameter is absent only because of a problem that is already reported. */
  isReportedAlready(name: string): boolean {
    if (this.values.has(name)) return false;
    return this.#given.has(name) || this.problems.some(({ nearest }) => nearest === name);
  }

  /** Reports a parameter's name after one dash, or after the long one that an editor makes of two. */
  #mistypedFlag(word: string): string | undefined {
    const [, typed = "", value = ""] = /^[-–—]([a-z][\w-]+)(=.*)?$/is.exec(word) ?? [];
    const name = matchName(typed, this.#names);
    if (name === undefined) return undefined;
    const message = `A flag begins with two hyphens: --${name}, not ${quote(word)}.`;
    this.problems.push({ path: name, message });
    return `--${name}${value}`;
  }

  /** Returns whether the flag took `next` as its value. */
  #flag(flag: string, next: string | undefined): boolean {
    const equals = flag.indexOf("=");
    const typed = flag.slice(2, equals < 0 ? undefined : equals);
    const { schema } = this.#entry;
    const name = matchName(typed, this.#names) ?? (schema.additionalProperties ? typed : undefined);
    if (name === undefined) {
      this.problems.push(this.#unknown(typed));
      return equals < 0 && next !== undefined;
    }
    if (equals >= 0) {
      this.#set(name, flag.slice(equals + 1));
      return false;
    }
    const types = typesOf(this.#schemaOf(name), schema);
    const isSwitch = [...types].every((type) => type === "boolean" || type === "null");
    const takesNext = next !== undefined && (!isSwitch || booleanOf(next) !== undefined);
    if (takesNext || types.has("boolean")) {
      this.#set(name, takesNext ? next : "true");
    } else {
      this.#given.add(name);
      this.problems.push({ path: name, message: `Needs a value: --${name} <value>.` });
    }
    return takesNext;
  }

  /** A flag that is no typo may be a key of an object parameter, as `--member` is of `condition`. */
  #unknown(flag: string): Finding {
    const problem = unknownName("", "parameter", flag, this.#names);
    const hasKey = (name: string): boolean =>
      alternatives(this.#schemaOf(name), this.#entry.schema).some(({ properties = {} }) =>
        matchName(flag, Object.keys(properties)),
      );
    const owner = problem.nearest ? undefined : this.#names.find(hasKey);
    if (owner === undefined) return problem;
    const hint = `It is a key of ${owner}: --${owner} '{${quote(flag)}: …}'.`;
    return { ...problem, message: `${problem.message} ${hint}` };
  }

  #fill(positionals: string[]): void {
    const meant = new Set(this.problems.map(({ nearest }) => nearest));
    const free = this.#names.filter((name) => !this.#given.has(name) && !meant.has(name));
    for (const [index, name] of free.slice(0, positionals.length).entries()) {
      this.#set(name, positionals[index] ?? "");
    }
    if (positionals.length <= free.length) return;
    const takes = this.#names.join(", ") || "no parameters";
    const message = `Too many values: ${quote(positionals.slice(free.length))}. ${this.#entry.name} takes ${takes}. Quote a value that has spaces.`;
    this.problems.push({ path: "", message });
  }

  #set(name: string, word: string): void {
    if (this.#given.has(name)) {
      this.problems.push({ path: name, message: "It is given twice; keep one." });
      return;
    }
    this.#given.add(name);
    try {
      this.values.set(name, valueOfWord(word, this.#schemaOf(name), this.#entry.schema));
    } catch (thrown) {
      this.problems.push({ path: name, message: messageOf(thrown) });
    }
  }

  #schemaOf(name: string): unknown {
    const { properties, additionalProperties } = this.#entry.schema;
    return this.#names.includes(name) ? properties?.[name] : additionalProperties;
  }
}
