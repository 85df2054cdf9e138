import { commandHelp, commandList } from "../../common/help-text.ts";
import type { CatalogPage, PackageGroup, TagGroup } from "../../protocol/catalog.ts";
import type { Job } from "../../protocol/job.ts";
import type { Status } from "../../protocol/status.ts";
import { entryNamed } from "../catalog-entry.ts";
import { findHosts, pagesOf } from "../connect/find-host.ts";
import { isFailedWait } from "../failed-wait.ts";
import { EXIT } from "./exit-code.ts";
import { operands, takeFlags } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { print, printJson } from "./output.ts";
import { remoteOf } from "./remote.ts";
import { printResult } from "./run-command.ts";

const CATALOG_FLAGS = {
  tag: "value",
  query: "value",
  detail: "value",
  "group-by": "value",
  offset: "value",
  limit: "value",
} as const;

type Groups = (PackageGroup | TagGroup)[];

async function show(body: unknown, { json }: Invocation): Promise<void> {
  if (json) printJson(body);
  else await printResult(body);
}

function omitNulls({ request }: Invocation): { omit_nulls?: string } {
  return request.omitNulls ? { omit_nulls: "true" } : {};
}

export async function status(words: string[], invocation: Invocation): Promise<number> {
  operands("status", words);
  const reply = await (await remoteOf(invocation)).ask<Status>("status");
  await show(reply, invocation);
  if (reply.status === "disconnected") return EXIT.unreachable;
  return reply.status === "ready" ? EXIT.ok : EXIT.failed;
}

export async function progress(words: string[], invocation: Invocation): Promise<number> {
  operands("progress", words);
  await show(await (await remoteOf(invocation)).ask("progress", omitNulls(invocation)), invocation);
  return EXIT.ok;
}

export async function pages(words: string[], invocation: Invocation): Promise<number> {
  operands("pages", words);
  await show({ pages: await pagesOf(findHosts({ port: invocation.port })) }, invocation);
  return EXIT.ok;
}

export async function job(words: string[], invocation: Invocation): Promise<number> {
  const [id] = operands("job", words, ["<id>"]);
  const reply = await (await remoteOf(invocation)).ask<Job>("job", {
    id,
    ...omitNulls(invocation),
  });
  await show(reply, invocation);
  const failed = ["failed", "canceled"].includes(reply.state);
  return failed || isFailedWait(reply.command, reply.result) ? EXIT.failed : EXIT.ok;
}

export async function cancel(words: string[], invocation: Invocation): Promise<number> {
  const [id] = operands("cancel", words, ["<id>"]);
  const remote = await remoteOf(invocation);
  await show(await remote.ask("job/cancel", omitNulls(invocation), { id }), invocation);
  return EXIT.ok;
}

export async function commands(words: string[], invocation: Invocation): Promise<number> {
  const { flags, rest } = takeFlags(words, CATALOG_FLAGS);
  const search = rest.filter((word) => !word.startsWith("--"));
  operands("commands", rest, search);
  const { "group-by": group_by, query = search.join(" "), ...others } = flags;
  const remote = await remoteOf(invocation);
  const reply = await remote.ask<CatalogPage | { groups: Groups }>("commands", {
    ...others,
    query,
    group_by,
  });
  if (invocation.json) printJson(reply);
  else
    print(
      ("groups" in reply ? grouped(reply.groups) : commandList(reply.commands)) ||
        "No command matches.",
    );
  return EXIT.ok;
}

function grouped(groups: Groups): string {
  const section = (group: Groups[number]): string[] => {
    const title = "tag" in group ? group.tag || "no tag" : group.package;
    const own = group.commands.length > 0 ? `${title}\n${commandList(group.commands)}` : "";
    return [own, "children" in group ? grouped(group.children) : ""];
  };
  return groups.flatMap(section).filter(Boolean).join("\n\n");
}

/** A command's help, from the catalog of the running game. */
export async function describeCommand(name: string, invocation: Invocation): Promise<number> {
  const catalog = await (await remoteOf(invocation)).ask<CatalogPage>("commands");
  const entry = entryNamed(catalog, name);
  const usage = entry.parameters.map(({ name, required }) => (required ? ` <${name}>` : ""));
  const flags = entry.parameters.length > 0 ? " [--name value …]" : "";
  if (invocation.jsonAsked) printJson(entry);
  else print(`Usage: sameframe ${entry.name}${usage.join("")}${flags}\n\n${commandHelp(entry)}`);
  return EXIT.ok;
}
