import { existsSync, readFileSync } from "node:fs";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const LAUNCHER_POLL_MS = 200;

/**
 * Runs `stop` when the process is told to end, then lets the signal take its course unless someone
 * else handles it. Returns the function that undoes this.
 */
export function stopOnSignal(stop: () => Promise<void>): () => void {
  const forget = (): void => {
    for (const signal of SIGNALS) process.off(signal, handle);
  };
  const handle = (signal: NodeJS.Signals): void => {
    forget();
    const isOurs = process.listenerCount(signal) === 0;
    void stop().finally(() => isOurs && process.kill(process.pid, signal));
  };
  // First, because some listeners end the process only if they find themselves alone.
  for (const signal of SIGNALS) process.prependListener(signal, handle);
  return forget;
}

/**
 * For a process that is ours: it ends in its own time, or at once on the same signal again. The end
 * of the `npx` that started it counts too, since a signal to npx does not get through its shell.
 */
export function untilSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of SIGNALS) process.once(signal, resolve);
    const { npm_lifecycle_event, npm_lifecycle_script = "" } = process.env;
    if (npm_lifecycle_event !== "npx" || !/^\W?sameframe\b/.test(npm_lifecycle_script)) return;
    const launchers = launcherIds();
    setInterval(() => launcherIds() === launchers || resolve(undefined), LAUNCHER_POLL_MS).unref();
  });
}

/** The parent's id and, if it is a shell that stays in between, its parent's. An orphan gets new ones. */
function launcherIds(): string {
  try {
    // Windows keeps the id of a parent that has ended.
    process.kill(process.ppid, 0);
    const file = `/proc/${process.ppid}/stat`;
    const stat = existsSync(file) ? readFileSync(file, "utf8") : "";
    return `${process.ppid} ${/^\d+ \(\w*sh\) \S (\d+)/.exec(stat)?.[1]}`;
  } catch {
    return "";
  }
}
