import { CommandError } from "../../protocol/command-error.ts";

/** For each flag, whether it takes a value. One that takes `values` may be repeated. */
export type FlagTable = Readonly<Record<string, "value" | "values" | "switch">>;

export type Flags<Table extends FlagTable> = {
  [Name in keyof Table]?: { value: string; values: string[]; switch: true }[Table[Name]];
};

export function usageError(message: string): CommandError {
  return new CommandError("invalid_usage", `${message} See "sameframe --help".`);
}

/**
 * Takes the table's flags out of `words`, up to `--`. The rest stay as they were typed, since only
 * the game knows its commands' parameters. It stops early once `isDone` likes the rest so far.
 */
export function takeFlags<Table extends FlagTable>(
  words: readonly string[],
  table: Table,
  isDone: (rest: string[]) => boolean = () => false,
): { flags: Flags<Table>; rest: string[] } {
  const flags: Record<string, string | string[] | true> = {};
  const rest: string[] = [];
  let index = 0;
  for (; index < words.length && words[index] !== "--" && !isDone(rest); index++) {
    const word = `${words[index]}`;
    const [, typed = "", inline] =
      /^--([\w-]+)(?:=(.*))?$/s.exec(word === "-h" ? "--help" : word) ?? [];
    const name = typed.toLowerCase().replaceAll("_", "-");
    const value = (): string => inline ?? valueAfter(name, words[++index]);
    if (!Object.hasOwn(table, name)) rest.push(word);
    else if (table[name] === "value") flags[name] = value();
    else if (table[name] === "values")
      flags[name] = [...((flags[name] ?? []) as string[]), value()];
    else if (inline === undefined) flags[name] = true;
    else throw usageError(`--${name} takes no value.`);
  }
  return { flags: flags as Flags<Table>, rest: [...rest, ...words.slice(index)] };
}

function valueAfter(name: string, word: string | undefined): string {
  if (word === undefined || word.startsWith("--")) throw usageError(`--${name} needs a value.`);
  return word;
}

/** The words of a subcommand that has taken its flags: those that `names` lists, of which one in `[]` is optional. */
export function operands(subcommand: string, words: string[], names: string[] = []): string[] {
  const given = words.filter((word) => word !== "--");
  const stray = words[0] === "--" ? undefined : given.find((word) => word.startsWith("--"));
  if (stray) throw usageError(`${subcommand} has no option ${stray}.`);
  const least = names.filter((name) => !name.startsWith("[")).length;
  if (given.length >= least && given.length <= names.length) return given;
  throw usageError(`Usage: sameframe ${[subcommand, ...names].join(" ")}.`);
}

export function numberOf(name: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw usageError(`--${name} is ${JSON.stringify(text)}. Give a number.`);
}
