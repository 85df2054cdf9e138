import type { ServerContext } from "@modelcontextprotocol/server";

const BEAT_MS = 1000;

/**
 * Tells a client that asked for progress how many seconds a call has run, since clients give up on
 * a silent one. Returns the function that ends it.
 */
export function reportProgress({ _meta, notify }: ServerContext["mcpReq"]): () => void {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return () => {};
  let progress = 0;
  const timer = setInterval(() => {
    const params = { progressToken, progress: ++progress };
    notify({ method: "notifications/progress", params }).catch(() => {});
  }, BEAT_MS);
  return () => clearInterval(timer);
}
