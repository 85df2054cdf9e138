import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { CLI } from "./project.ts";

/** The MCP SDK's own client, talking to `sameframe mcp` in the folder `cwd`. */
export async function startAgent(cwd: string) {
  const agent = new Client({ name: "test", version: "1.0.0" });
  const env = { ...process.env, SAMEFRAME_PORT: "0" };
  await agent.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], cwd, env }),
  );
  return agent;
}
