const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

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

/** For a process that is ours: it ends in its own time, or at once on the same signal again. */
export function untilSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of SIGNALS) process.once(signal, resolve);
  });
}
