import { writeFile } from "node:fs/promises";
import type { TestInfo } from "@playwright/test";
import { messageOf } from "../../../protocol/command-error.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import type { Status } from "../../../protocol/status.ts";
import type { Game } from "../attach.ts";

/** Attaches what it takes to understand a failure and to play it again. */
export async function attachEvidence(
  game: Game,
  status: Status,
  testInfo: TestInfo,
): Promise<void> {
  const json = async (value: Promise<unknown>): Promise<string> =>
    JSON.stringify(await value, null, 2);
  // Of a game that hangs, only the worker's copy of the console can be had.
  const patience = { timeout: status.status === "stalled" ? 100 : LIMITS.testEndMs };
  // A game that never became ready still has a status and a console.
  const run = async (command: string, parameters = {}): Promise<unknown> => {
    const envelope = await game.exec(command, parameters, patience);
    if (!envelope.success) throw new Error(envelope.error);
    return envelope.result;
  };
  const lastFrame = async (): Promise<Buffer> => {
    // A game that is not ready takes no capture, and its loading screen may say why.
    if (status.status === "settling") return game.page.screenshot(patience);
    const { base64 } = (await run("capture_game_view", { source: "screen" })) as { base64: string };
    return Buffer.from(base64, "base64");
  };
  const { seed = null, clock, frame, url } = status;
  const evidence = {
    "last-frame.png": lastFrame(),
    "scene.json": json(run("describe_scene")),
    "console.json": json(run("console", { tail: LIMITS.consoleEntries })),
    "seed.json": json(Promise.resolve({ seed, clock, frame, url, status: status.status })),
    "input-timeline.json": json(run("get_input_timeline")),
  };
  const names = Object.keys(evidence);
  const gaps: string[] = [];
  for (const [index, outcome] of (await Promise.allSettled(Object.values(evidence))).entries()) {
    const name = names[index] as string;
    if (outcome.status === "rejected") {
      gaps.push(`${name}: ${messageOf(outcome.reason)}`);
    } else {
      const path = testInfo.outputPath(name);
      await writeFile(path, outcome.value);
      await testInfo.attach(name, { path });
    }
  }
  if (gaps.length > 0) await testInfo.attach("not-collected", { body: gaps.join("\n") });
}
