import {
  type CatalogEntry,
  type CatalogPage,
  type CatalogQuery,
  catalogEntryOf,
} from "../protocol/catalog.ts";
import { CommandTable } from "../protocol/command-table.ts";
import { BUILT_INS } from "../protocol/commands/index.ts";

/** The built-in commands and those that the page has registered, without their handlers. */
export class Catalog {
  readonly #entries = new CommandTable(BUILT_INS.map((spec) => [spec.name, catalogEntryOf(spec)]));

  add(entry: CatalogEntry): void {
    this.#entries.set(entry.name, entry);
  }

  remove(name: string): void {
    this.#entries.delete(name);
  }

  get(name: string): CatalogEntry {
    return this.#entries.named(name);
  }

  list({ query = "" }: CatalogQuery, mode: "editor" | "player"): CatalogPage {
    const text = query.trim().toLowerCase();
    const commands = [...this.#entries.values()]
      .filter(({ runtimeOnly }) => !runtimeOnly || mode === "player")
      .filter(({ name, description }) => `${name} ${description}`.toLowerCase().includes(text))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    return { commands, count: commands.length, total: commands.length };
  }
}
