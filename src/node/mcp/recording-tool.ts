import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import { endOf, recordingText } from "../../protocol/recording.ts";
import type { ReplayOptions } from "../../replay/plan.ts";
import type { ReplayClient } from "../../replay/replay-client.ts";
import { loadRecording } from "../recording-file.ts";
import { ignoreInGit, STATE_FOLDER } from "../state-folder.ts";
import { replyOf } from "./replies.ts";
import { ownTool } from "./tool.ts";

export const recording = ownTool(
  "recording",
  "save this run to a file; replay a file in the open game, to its end or to frame; or seek a frame of this run, back or forward.",
  z.object({
    action: z.enum(["save", "replay", "seek"]),
    file: z.string().trim().min(1).optional(),
    frame: z.int().min(0).optional(),
    load: z.int().min(0).optional().describe("Which page load, from 0"),
    check: z.boolean().optional(),
    eval: z.boolean().optional(),
  }),
  async ({ action, file, frame, load, check, eval: runsCode }, { session, signal }) => {
    const game = await session.client();
    const actions = {
      save: () => save(game, file),
      replay: () =>
        replay(game, needed("file", file), { to: frame, load, check, eval: runsCode, signal }),
      seek: () => game.seek(needed("frame", frame), { load, check, signal }),
    };
    return replyOf({ success: true, result: await actions[action]() });
  },
  ["action", "file", "frame", "load"],
);

function needed<Value>(name: string, value: Value | undefined): Value {
  if (value !== undefined) return value;
  throw new CommandError("invalid_parameters", `This action needs ${name}.`);
}

/** Only a new JSON file inside the project, since the name comes from a model. */
async function save(game: ReplayClient, given: string | undefined): Promise<object> {
  const file = path.resolve(given ?? path.join(STATE_FOLDER, "recordings", `${Date.now()}.json`));
  if (!file.startsWith(path.join(process.cwd(), path.sep)) || !/\.json$/i.test(file)) {
    const message = `file must be a .json file inside ${process.cwd()}. Leave it out for a new name.`;
    throw new CommandError("invalid_parameters", message);
  }
  const played = await game.recording();
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, recordingText(played), { flag: "wx" });
  } catch (thrown) {
    throw new CommandError("save_failed", `${messageOf(thrown)}. Choose another file.`);
  }
  ignoreInGit(path.dirname(file));
  return { file, ...endOf(played), omitted: played.omitted };
}

/** On the site that is open, since a folder is served on another port each time. */
async function replay(game: ReplayClient, file: string, options: ReplayOptions): Promise<object> {
  const played = await loadRecording(file);
  const url = new URL(`${(await game.status()).url}`);
  Object.assign(url, { pathname: new URL(played.url).pathname, search: "", hash: "" });
  return game.replay(played, { ...options, url: url.href });
}
