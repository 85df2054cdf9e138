import { alternatives } from "../../common/json-schema.ts";
import type { CatalogEntry } from "../../protocol/catalog.ts";
import { looseName, matchName } from "../../util/text.ts";
import { joinArgv, tokenize } from "../../util/tokenizer.ts";

export interface Suggestion {
  text: string;
  note: string;
}

export interface Completion {
  /** The part of the line that a suggestion replaces. */
  start: number;
  end: number;
  suggestions: Suggestion[];
}

/** What may stand at the caret: a command, a flag, or one of a parameter's named values. */
export function complete(line: string, caret: number, catalog: CatalogEntry[]): Completion {
  const { tokens } = tokenize(line);
  const word = tokens.find(({ start, end }) => start <= caret && caret <= end);
  const { start = caret, end = caret, text: typed = "" } = word ?? {};
  const [name, ...before] = tokens.filter((token) => token.end < start).map(({ text }) => text);
  if (name === undefined) {
    const commands = catalog.map((entry) => ({ text: entry.name, note: entry.description }));
    return { start, end, suggestions: matching(commands, typed) };
  }
  const names = catalog.map((entry) => entry.name);
  const entry = catalog[names.indexOf(matchName(name, names) ?? "")];
  const isFinished = !entry || before.includes("--");
  return { start, end, suggestions: isFinished ? [] : argumentsFor(entry, before, typed) };
}

function argumentsFor(entry: CatalogEntry, before: string[], typed: string): Suggestion[] {
  const [, flag, value = ""] = /^(--[^=]+)=(.*)$/.exec(typed) ?? [];
  if (flag) {
    const values = matching(valuesOf(entry, parameterOf(entry, flag)), value);
    return values.map(({ text, note }) => ({ text: `${flag}=${text}`, note }));
  }
  const { free, awaited } = read(entry, before);
  const flags = free.map(({ name, type, required, description }) => ({
    text: `--${name}`,
    note: `${required ? "Required. " : ""}${description || type}`,
  }));
  if (typed.startsWith("--") || typed === "-") return matching(flags, typed);
  const values = matching(valuesOf(entry, awaited ?? free[0]?.name), typed);
  const mayBeFlag = typed === "" && (awaited === undefined || isSwitch(entry, awaited));
  return mayBeFlag ? [...values, ...flags] : values;
}

/** The parameters that the words so far leave free, and the one whose flag still lacks its value. */
function read(
  entry: CatalogEntry,
  words: string[],
): { free: CatalogEntry["parameters"]; awaited?: string } {
  const given = new Set<string | undefined>();
  let awaited: string | undefined;
  let positionals = 0;
  for (const word of words) {
    const [flag = "", value] = word.startsWith("--") ? word.split("=") : [];
    if (!flag && awaited === undefined) positionals++;
    const name = flag ? parameterOf(entry, flag) : undefined;
    given.add(name);
    awaited = value === undefined ? name : undefined;
  }
  const free = entry.parameters.filter(({ name }) => !given.has(name)).slice(positionals);
  return { free, awaited };
}

function parameterOf({ parameters }: CatalogEntry, flag: string): string | undefined {
  const names = parameters.map(({ name }) => name);
  return matchName(flag.slice(2), names);
}

function isSwitch({ parameters }: CatalogEntry, parameter: string): boolean {
  return parameters.some(({ name, type }) => name === parameter && type === "boolean");
}

function valuesOf(entry: CatalogEntry, parameter = ""): Suggestion[] {
  const { schema } = entry;
  const named = alternatives(schema.properties?.[parameter], schema).flatMap((option): unknown => {
    const names = option["x-flags"] ?? option["x-values"];
    return names ? Object.keys(names) : (option.enum ?? option.const ?? []);
  });
  const values = isSwitch(entry, parameter) ? [true, false] : named;
  return values.map((value) => ({ text: joinArgv([`${value}`]), note: parameter }));
}

/** Those that start with what was typed, then those that hold it. */
function matching(suggestions: Suggestion[], typed: string): Suggestion[] {
  const place = ({ text }: Suggestion): number => looseName(text).indexOf(looseName(typed));
  return [
    ...suggestions.filter((suggestion) => place(suggestion) === 0),
    ...suggestions.filter((suggestion) => place(suggestion) > 0),
  ];
}
