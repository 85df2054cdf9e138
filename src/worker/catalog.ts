import { z } from "zod";
import { catalogEntryOf } from "../common/catalog-entry.ts";
import { CommandTable } from "../common/command-table.ts";
import { parseParameters } from "../common/parameters.ts";
import type {
  CatalogEntry,
  CatalogQuery,
  CatalogReply,
  CompactEntry,
  PackageGroup,
  TagGroup,
} from "../protocol/catalog.ts";
import { BUILT_INS } from "../protocol/commands/index.ts";
import { lazily } from "../util/lazily.ts";
import { hasWord } from "../util/text.ts";

const MOST_HINTS = 3;

const count = (): z.ZodType<number | undefined> =>
  z.preprocess(
    (value) => (typeof value === "string" && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value),
    z.int().min(0).optional(),
  );

const queryShape = lazily(() =>
  z.object({
    detail: z.enum(["full", "compact"]).default("full"),
    query: z.string().toLowerCase().default(""),
    tag: z.string().trim().toLowerCase().default(""),
    group_by: z.enum(["flat", "package", "tag"]).default("flat"),
    offset: count().optional(),
    limit: count().optional(),
  }),
);

/** The built-in commands and those that the page has registered, without their handlers. */
export class Catalog {
  readonly #entries = new CommandTable(BUILT_INS.map((spec) => [spec.name, catalogEntryOf(spec)]));

  add(entry: CatalogEntry): void {
    this.#entries.set(entry.name, entry);
  }

  remove(name: string): void {
    this.#entries.delete(name);
  }

  find(name: string): CatalogEntry | undefined {
    return this.#entries.find(name);
  }

  get(name: string): CatalogEntry {
    return this.#entries.named(name, () => this.#hintFor(name));
  }

  /** By name. */
  all(): CatalogEntry[] {
    return [...this.#entries.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** People type what they want done, such as `click`, which a description may have. */
  #hintFor(word: string): string {
    if (this.all().some(({ name }) => hasWord(name, word))) return "";
    const names = this.all()
      .filter(({ description }) =>
        description.toLowerCase().split(/\W+/).includes(word.toLowerCase()),
      )
      .map(({ name }) => name);
    return names.length > 0 && names.length <= MOST_HINTS ? `See ${names.join(" or ")}. ` : "";
  }

  /** Filters, then pages, then groups. */
  list(asked: object, mode: "editor" | "player"): CatalogReply<CatalogQuery> {
    // A URL's `?limit=` means no limit.
    const given = Object.entries({ ...asked }).filter(([, value]) => (value ?? "") !== "");
    const {
      detail,
      query,
      tag,
      group_by,
      offset = 0,
      limit = Infinity,
    } = parseParameters("the catalog", queryShape(), Object.fromEntries(given), "invalid_request");
    const words = [...new Set(query.split(/\s+/))];
    const family = tag.split("/").filter(Boolean).join("/");
    const matches = this.all()
      .filter(({ runtimeOnly }) => !runtimeOnly || mode === "player")
      .filter((entry) => family === "" || isUnder(entry, family))
      .filter((entry) => mentions(entry, words));
    const page = matches.slice(offset, offset + limit);
    const commands = detail === "compact" ? page.map(compact) : page;
    const counts = { count: commands.length, total: matches.length };
    if (group_by === "package") return { groups: byPackage(commands), ...counts };
    if (group_by === "tag") return { groups: byTag(commands, 1, ""), ...counts };
    return { commands, ...counts };
  }
}

function compact({ name, description, tags, package: from }: CompactEntry): CompactEntry {
  return { name, description, tags, package: from };
}

function mentions({ name, description, tags }: CompactEntry, words: string[]): boolean {
  const text = [name, description, ...tags].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

function tagsOf({ tags }: CompactEntry): readonly string[] {
  return tags.length > 0 ? tags : [""];
}

function isUnder(entry: CompactEntry, family: string): boolean {
  return tagsOf(entry).some((tag) => tag === family || tag.startsWith(`${family}/`));
}

function byPackage(entries: CompactEntry[]): PackageGroup<CompactEntry>[] {
  return [...new Set(entries.map((entry) => entry.package))].sort().map((name) => {
    const commands = entries.filter((entry) => entry.package === name);
    return { package: name, count: commands.length, commands };
  });
}

/** The groups whose paths have `depth` segments and begin with `prefix`. */
function byTag(entries: CompactEntry[], depth: number, prefix: string): TagGroup<CompactEntry>[] {
  const paths = entries
    .flatMap(tagsOf)
    .filter((tag) => tag.startsWith(prefix))
    .map((tag) => tag.split("/", depth).join("/"));
  return [...new Set(paths)].sort().map((tag) => {
    const family = entries.filter((entry) => isUnder(entry, tag));
    const commands = family.filter((entry) => tagsOf(entry).includes(tag));
    return { tag, count: family.length, commands, children: byTag(family, depth + 1, `${tag}/`) };
  });
}
