import { commandHelp, commandList } from "../common/help-text.ts";
import { matchName } from "../util/text.ts";
import type { Catalog } from "./catalog.ts";
import type { CheckedRequest } from "./request.ts";

const ASKS = ["help", "--help", "-h"];

/** The text for `help`, `help <command>` or `<command> --help`. A game's own `help` comes first. */
export function helpFor({ name, input }: CheckedRequest, catalog: Catalog): string | undefined {
  if (!Array.isArray(input)) return undefined;
  const entry = catalog.find(name);
  if (entry) {
    const flags = input.includes("--") ? input.slice(0, input.indexOf("--")) : input;
    const names = entry.parameters.map((parameter) => parameter.name);
    const asks = flags.some((word) => /^--help$/i.test(word)) && !matchName("help", names);
    return asks ? commandHelp(entry) : undefined;
  }
  if (!ASKS.includes(name.toLowerCase())) return undefined;
  if (input[0] !== undefined) return commandHelp(catalog.get(input[0]));
  return `Commands (help <command> lists its parameters):\n${commandList(catalog.all())}`;
}
