import { CommandTable } from "../common/command-table.ts";
import type { CatalogEntry, CatalogPage } from "../protocol/catalog.ts";

/** Finds a name as the game would, and refuses an unknown one in the same words. */
export function entryNamed({ commands }: CatalogPage, name: string): CatalogEntry {
  return new CommandTable(commands.map((entry) => [entry.name, entry])).named(name);
}
