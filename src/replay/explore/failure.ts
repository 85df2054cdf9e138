import type { Finding } from "./result.ts";
import { withoutNumbers } from "./screen.ts";

export type Failure = Pick<
  Finding,
  "kind" | "message" | "stack" | "condition" | "url" | "target" | "member" | "frame" | "load"
> & {
  /** The frames of the script that had run. */
  time: number;
};

const BLOCKED_REQUEST =
  /failed to fetch|network ?(error|request)|web(socket|transport)|xmlhttprequest/i;

/** The same for two failures that are one bug. */
export function identityOf({ kind, message, stack, condition, url }: Failure): string {
  if (kind === "never") return `never ${condition}`;
  if (kind === "asset") return `asset ${url?.replace(/[?#].*/, "")}`;
  if (kind === "hang" || kind === "crash" || kind === "dead_loop") return kind;
  // A dev server's query differs between loads.
  const thrownAt = /^\s+at .*?(\w+:\/\/[^\s)]+)/m
    .exec(stack ?? "")?.[1]
    ?.replace(/\?.*?(?=:\d+:\d+$)/, "");
  return `${kind} ${withoutNumbers(message)} ${thrownAt}`;
}

/** The browser tells of these late, so their frame is only that on which they were first read. */
export function isReportedLate({ kind }: Pick<Failure, "kind">): boolean {
  return kind === "rejection" || kind === "asset";
}

/** An error that a blocked request may have caused is not the game's fault. */
export function mayComeOfBlocking({ kind, message }: Pick<Failure, "kind" | "message">): boolean {
  return (kind === "error" || kind === "rejection") && BLOCKED_REQUEST.test(message);
}
