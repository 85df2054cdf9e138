import type { z } from "zod";

/** An enum's values by name. */
export type NamedValues = Record<string, string | number>;

export type JsonSchema = z.core.JSONSchema.JSONSchema & {
  /** For an enum whose names differ from its values. `enum` then lists both. */
  "x-values"?: NamedValues;
  /** For a flag set: the bits of each name. */
  "x-flags"?: NamedValues;
  /** The handler makes numbers of text itself, so a command line leaves `1.50` as it is spelt. */
  "x-verbatim"?: boolean;
};

export interface ParameterSummary {
  name: string;
  type: string;
  required: boolean;
  default?: unknown;
  description: string;
}

export interface CompactEntry {
  name: string;
  description: string;
  tags: readonly string[];
  package: string;
}

/** A command as the catalog lists it. */
export interface CatalogEntry extends CompactEntry {
  mainThreadRequired: boolean;
  runtimeOnly: boolean;
  /** In positional order. */
  parameters: ParameterSummary[];
  schema: JsonSchema;
}

export interface CatalogQuery {
  detail?: "full" | "compact";
  /** Words that must all occur in a command's name, description or tags. */
  query?: string;
  /** Its subtags count too. */
  tag?: string;
  group_by?: "flat" | "package" | "tag";
  offset?: number | string;
  limit?: number | string;
}

interface Counts {
  /** How many commands this reply holds, and how many match. */
  count: number;
  total: number;
}

export interface CatalogPage<Entry = CatalogEntry> extends Counts {
  commands: Entry[];
}

export interface PackageGroup<Entry = CatalogEntry> {
  package: string;
  count: number;
  commands: Entry[];
}

export interface TagGroup<Entry = CatalogEntry> {
  /** The whole path. Commands without a tag are under the empty one. */
  tag: string;
  /** Includes the commands of `children`. */
  count: number;
  commands: Entry[];
  children: TagGroup<Entry>[];
}

type Asked<Query, Key> = Key extends keyof Query ? Query[Key] : undefined;
type EntryFor<Detail> = Detail extends "compact" ? CompactEntry : CatalogEntry;
type ReplyFor<Grouping, Entry> = Grouping extends "tag"
  ? Counts & { groups: TagGroup<Entry>[] }
  : Grouping extends "package"
    ? Counts & { groups: PackageGroup<Entry>[] }
    : CatalogPage<Entry>;

export type CatalogReply<Query> = ReplyFor<
  Asked<Query, "group_by">,
  EntryFor<Asked<Query, "detail">>
>;
