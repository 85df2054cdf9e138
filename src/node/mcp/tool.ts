import type { CallToolResult, StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import type { z } from "zod";
import { parseParameters } from "../../common/parameters.ts";
import type { Session } from "./session.ts";
import { outline, type ToolInput } from "./tool-schema.ts";

export interface Call {
  session: Session;
  signal: AbortSignal;
}

export interface Tool {
  name: string;
  description: string;
  inputSchema: StandardSchemaWithJSON<ToolInput>;
  run(parameters: ToolInput, call: Call): Promise<CallToolResult>;
}

/** `only` names the parameters that the tool list shows. It takes all of them. */
export function ownTool<Args extends z.ZodObject>(
  name: string,
  description: string,
  args: Args,
  handler: (parameters: z.output<Args>, call: Call) => Promise<CallToolResult>,
  only?: string[],
): Tool {
  return {
    name,
    description,
    inputSchema: outline(args, only),
    run: (parameters, call) => handler(parseParameters(name, args, parameters), call),
  };
}
