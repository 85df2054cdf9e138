import { isatty } from "node:tty";
import type { ProgressReply } from "../../protocol/job.ts";
import { harmless, printAside } from "./output.ts";
import type { Remote } from "./remote.ts";

const POLL_MS = 300;
const CLEAR_LINE = "\r\x1b[K";

/**
 * Shows a long command's progress on stderr: on a terminal as one live line, otherwise as a line
 * for each change, and not at all beside JSON. Returns the function that ends it.
 */
export function showProgress(remote: Remote, command: string, json: boolean): () => void {
  const live = isatty(2);
  if (json && !live) return () => {};
  const startedAt = Date.now();
  let shown = "";
  let ended = false;

  const poll = async (): Promise<void> => {
    const reply = await remote.ask<ProgressReply>("progress").catch(() => undefined);
    if (ended) return;
    const text = describe(reply?.progress);
    if (live) showLiveLine(`${command} ${Math.round((Date.now() - startedAt) / 1000)} s  ${text}`);
    else if (text && text !== shown) printAside(text);
    shown = live ? command : text;
    timer.refresh();
  };
  const timer = setTimeout(poll, POLL_MS);
  return () => {
    ended = true;
    clearTimeout(timer);
    if (shown) clearLiveLine();
  };
}

/** Writes over the terminal's current line. */
export function showLiveLine(line: string): void {
  const width = (process.stderr.columns || 80) - 1;
  process.stderr.write(CLEAR_LINE + harmless(line).replace(/\s/g, " ").slice(0, width));
}

export function clearLiveLine(): void {
  if (isatty(2)) process.stderr.write(CLEAR_LINE);
}

function describe(progress: ProgressReply["progress"] | undefined): string {
  if (!progress) return "";
  const { title, info, current, total } = progress;
  return [title, total && `${current ?? 0}/${total}`, info].filter(Boolean).join("  ");
}
