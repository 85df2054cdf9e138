import { finished } from "node:stream/promises";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { failureOf } from "../../common/envelope.ts";
import type { ConnectOptions } from "../connect/index.ts";
import { untilSignal } from "../signals.ts";
import { reportProgress } from "./progress.ts";
import { replyOf } from "./replies.ts";
import { Session } from "./session.ts";
import { TOOLS } from "./tools.ts";

/** Serves the tools over stdio until the agent leaves, and then closes its browser. */
export async function serveMcp(defaults: ConnectOptions, version: string): Promise<void> {
  const session = new Session(defaults);
  const serving = serveStdio(() => {
    const server = new McpServer({ name: "sameframe", version });
    for (const { name, description, inputSchema, run } of TOOLS) {
      server.registerTool(name, { description, inputSchema }, async (parameters, { mcpReq }) => {
        const endProgress = reportProgress(mcpReq);
        try {
          return await run(parameters, { session, signal: mcpReq.signal });
        } catch (thrown) {
          return replyOf(failureOf(thrown));
        } finally {
          endProgress();
        }
      });
    }
    return server;
  });
  await Promise.race([untilSignal(), finished(process.stdin).catch(() => {})]);
  // This cancels the calls in flight, such as an `open` that would hold up the rest.
  await serving.close();
  await session.close();
}
