import { unwrap } from "../../common/envelope.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { type Descriptor, readDescriptors } from "../host/descriptor.ts";
import { ambiguousPage, matchPages, type PageSummary, unknownPage } from "../host/page-choice.ts";
import { portSetting } from "../host/ports.ts";
import { upFrom } from "../state-folder.ts";
import { httpCall } from "./http-call.ts";

export interface ConnectOptions {
  /** Where to look for `.sameframe`, and then in its parents. Default: the working folder. */
  cwd?: string;
  /** Which of the project's hosts. Default: `SAMEFRAME_PORT`, else the one that has the page. */
  port?: number;
  /** Which of several pages: its name, or a part of its URL. */
  page?: string;
}

const START_ONE =
  'Start the dev server with the sameframe() plugin, or run "sameframe open <url|folder>".';

/** The nearest folder that has a descriptor. Throws unless a host of it is running. */
export function findProject(cwd = "."): { folder: string; hosts: Descriptor[] } {
  const folders = upFrom(cwd);
  for (const folder of folders) {
    const { live, stale } = readDescriptors(folder);
    if (live.length > 0) return { folder, hosts: live };
    if (stale.length > 0) {
      throw new CommandError(
        "no_host",
        `${stale[0]} is stale: it names no running host. ${START_ONE}`,
      );
    }
  }
  throw new CommandError("no_host", `No host is running in ${folders[0]} or above. ${START_ONE}`);
}

/** Throws rather than return none. */
export function findHosts({ cwd, port = portSetting() }: ConnectOptions): Descriptor[] {
  const { folder, hosts } = findProject(cwd);
  const chosen = hosts.filter((host) => !port || host.port === port);
  if (chosen.length > 0) return chosen;
  const ports = hosts.map((host) => host.port).join(", ");
  throw new CommandError("no_host", `No host of ${folder} has port ${port}. Use: ${ports}.`);
}

/** The pages of several hosts. One that is open in two of them is listed for each. */
export async function pagesOf(hosts: Descriptor[]): Promise<PageSummary[]> {
  const ask = async (host: Descriptor): Promise<PageSummary[]> => {
    const { pages } = await httpCall<{ pages: PageSummary[] }>(host, "/api/pages");
    return pages.map((page) => ({ ...page, port: host.port }));
  };
  const answers = await Promise.allSettled(hosts.map(ask));
  if (answers.every(({ status }) => status === "rejected")) {
    throw (answers[0] as PromiseRejectedResult).reason;
  }
  return answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
}

/** The host that has the page. With no page anywhere, any will do to say so. */
export async function chooseHost(hosts: Descriptor[], wanted?: string): Promise<Descriptor> {
  const pages = hosts.length > 1 ? await pagesOf(hosts) : [];
  const matches = matchPages(pages, wanted);
  const distinct = [...new Map(matches.map((page) => [page.pageId ?? page.page, page])).values()];
  if (new Set(distinct.map(({ port }) => port)).size > 1) unwrap(ambiguousPage(distinct));
  if (wanted && pages.length > 0 && matches.length === 0) unwrap(unknownPage(wanted, pages));
  return hosts.find(({ port }) => port === distinct[0]?.port) ?? (hosts[0] as Descriptor);
}
