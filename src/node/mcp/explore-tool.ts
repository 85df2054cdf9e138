import { z } from "zod";
import type { Condition } from "../../protocol/commands/condition.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../util/text.ts";
import { exploreAndReport } from "../report/explore-and-report.ts";
import { textReply } from "./replies.ts";
import { ownTool } from "./tool.ts";

const SCREEN_TEXT_LENGTH = 200;

export const explore = ownTool(
  "explore",
  "Find bugs: plays the game by itself in a fresh browser, and gives each failure with a short recording.",
  z.object({
    url: z.string().optional().describe("Default: the open game"),
    seconds: z.number().default(LIMITS.mcp.exploreSeconds),
    seed: z.int().optional(),
    never: z.array(z.custom<Condition>()).optional().describe("Conditions, as in wait"),
    ignore: z.array(z.string()).optional().describe("Texts of failures to pass over"),
    from: z.string().optional().describe("A recording to start from"),
    frames: z.int().optional(),
    maxFindings: z.int().optional(),
    allowRemote: z.boolean().optional(),
    allowRequests: z.boolean().optional(),
  }),
  async ({ url, ...options }, { session, signal }) => {
    const where = url ?? (await session.where());
    const { reportFile, findings, screens, ...rest } = await exploreAndReport(where, {
      ...options,
      signal,
    });
    // The recordings, the tests and the pictures are in files, and would fill a model's context.
    const summary = {
      reportFile,
      findings: findings.map(({ recording, filmstrip, test, replayCommand, ...told }) => told),
      ...rest,
      screens: screens.map(({ texts }) => clip(texts.join(" | "), SCREEN_TEXT_LENGTH)),
    };
    const pictures = findings.flatMap(({ filmstrip }, index) =>
      filmstrip.slice(-1).map((picture) => ({ ...picture, index })),
    );
    const images = pictures.slice(0, LIMITS.mcp.images).flatMap(({ index, frame, base64 }) => [
      { type: "text" as const, text: `findings[${index}], frame ${frame}:` },
      { type: "image" as const, data: base64, mimeType: "image/png" },
    ]);
    return { content: [...textReply(JSON.stringify(summary)).content, ...images] };
  },
  ["url", "seconds", "seed", "never", "ignore", "from"],
);
