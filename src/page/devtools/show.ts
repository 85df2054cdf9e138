import type { Client } from "../../client/client.ts";
import { CommandError } from "../../protocol/command-error.ts";
import type { Capture } from "../../protocol/commands/capture.ts";
import type { WaitResult } from "../../protocol/commands/wait.ts";
import { log } from "../platform/natives.ts";

const SHOWN_WIDTH = 640;

export async function show(client: Client, subject?: Capture | WaitResult): Promise<Capture> {
  const given = subject ?? (await client.call("capture_game_view", { source: "screen" }));
  const capture = "state" in given ? given.capture : given;
  if (!capture?.base64) {
    const message = "There is no image to show. Capture with no save_path, or with include_image.";
    throw new CommandError("no_image", message);
  }
  const zoom = Math.min(1, SHOWN_WIDTH / capture.width);
  const padding = `${(capture.height * zoom) / 2}px ${(capture.width * zoom) / 2}px`;
  const image = `url("data:image/png;base64,${capture.base64}") center / contain no-repeat`;
  const style = `font-size: 0; padding: ${padding}; background: ${image}`;
  log(`frame ${capture.frame}, ${capture.width}x${capture.height}\n%c `, style);
  return capture;
}
