import type { BuiltInSpec } from "./command.ts";
import { type ParameterSummary, parametersOf } from "./help-text.ts";
import { alternatives, type JsonSchema, toJsonSchema } from "./json-schema.ts";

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

export function catalogEntryOf(spec: BuiltInSpec): CatalogEntry {
  const root = toJsonSchema(spec.args);
  // A schema with an id is a bare reference at its top, where clients look for `properties`.
  const { $ref: _, ...schema } = { ...root, ...alternatives(root, root)[0] };
  return {
    name: spec.name,
    description: spec.description,
    tags: spec.tags ?? [],
    package: spec.package ?? "game",
    mainThreadRequired: spec.mainThreadRequired ?? true,
    runtimeOnly: spec.runtimeOnly ?? false,
    parameters: parametersOf({ schema }),
    schema,
  };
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
