const listenersOf = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Returns the function that removes the listener. The signal itself gets only one, however many
 * calls share it: Node warns of a leak at eleven, and adding each costs more than the last.
 */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  const listeners = listenersOf.get(signal) ?? new Set();
  if (!listenersOf.has(signal)) {
    listenersOf.set(signal, listeners);
    signal.addEventListener("abort", () => {
      for (const each of listeners) each();
    });
  }
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
