import type { Client } from "../../client/client.ts";
import type { ConsolePage, LogEntry } from "../../protocol/console-log.ts";
import { LIMITS } from "../../protocol/limits.ts";

const LINES_PER_READ = 100;

export interface NewLines {
  latest: LogEntry[];
  /** Errors among the lines that came too fast to be shown. */
  earlierErrors: LogEntry[];
  /** How many lines are in neither list. */
  skipped: number;
  errorCount: number;
  cursor: number;
}

/** What the game has logged after `since`. Undefined if it cannot be asked. */
export async function readLog(client: Client, since: number): Promise<NewLines | undefined> {
  const read = async (query: object): Promise<ConsolePage | undefined> => {
    const reply = await client.exec("console", { since, ...query });
    return reply.success ? (reply.result as ConsolePage) : undefined;
  };
  const page = await read({ tail: LINES_PER_READ });
  if (!page) return undefined;
  const { entries: latest, cursor } = page;
  const missed = page.omitted + page.dropped;
  const errors =
    missed > 0 ? await read({ level: "error", tail: LIMITS.consoleEntries }) : undefined;
  const missedErrors = errors?.entries.filter(({ seq }) => seq <= cursor - latest.length) ?? [];
  // The first error is usually the cause of the rest.
  const earlierErrors = missedErrors.slice(0, LINES_PER_READ);
  const errorCount = missedErrors.length + latest.filter(({ level }) => level === "error").length;
  return { latest, earlierErrors, skipped: missed - earlierErrors.length, errorCount, cursor };
}
