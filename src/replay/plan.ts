import { z } from "zod";
import type { CallOptions } from "../client/caller.ts";
import { parseParameters } from "../common/parameters.ts";
import { CommandError } from "../protocol/command-error.ts";
import { endOf, type PackedEntry, type Recording } from "../protocol/recording.ts";
import { holdsCode, type ReplayPlan, type Run } from "../protocol/run.ts";
import { lazily } from "../util/lazily.ts";
import { isLocalHost } from "../util/local-host.ts";

const seekFields = lazily(() => ({
  /** Which page load of the run the frame is in. Default: the last for `replay`, this one for `seek`. */
  load: z.int().min(0).optional(),
  /** False plays on past checkpoints that differ. */
  check: z.boolean().optional(),
  timeout: z.number().min(0).optional(),
}));

export const seekOptions = lazily(() => z.object(seekFields()));

const replayOptions = lazily(() =>
  z.object({
    /** Where the game is now. Default: where it was recorded. */
    url: z.string().trim().min(1).optional(),
    /** The frame to stop after. Default: the last. */
    to: z.int().min(0).optional(),
    /** For a recording with `eval` commands: true runs them, and false leaves them out. */
    eval: z.boolean().optional(),
    ...seekFields(),
  }),
);

export type SeekOptions = z.input<ReturnType<typeof seekOptions>> & CallOptions;
export type ReplayOptions = z.input<ReturnType<typeof replayOptions>> & CallOptions;

/** What the page is to do. `here` is the address of the page that is open, if any. */
export function planReplay(
  recording: Recording,
  options: Omit<ReplayOptions, "signal">,
  here: string | undefined,
): ReplayPlan {
  const given = parseParameters("replay", replayOptions(), options);
  const { load = endOf(recording).load, check = true } = given;
  const end = recording.loads[load]?.end;
  if (end === undefined)
    throw badOption(`Its page loads are 0 to ${endOf(recording).load}.`, "load");
  if ((given.to ?? 0) > end) throw badOption(`It ends on frame ${end}.`, "to");
  const moved = given.url ? movedTo(recording, given.url, here) : onSafeSite(recording, here);
  const script = given.eval ? moved : withoutCode(moved, given.eval === undefined);
  return {
    script,
    from: 0,
    to: { load, frame: given.to ?? end },
    check,
    eval: given.eval === true,
  };
}

/** For a page that hangs, and so cannot go back by itself. Undefined if the frame is not in its past. */
export function planSeek(
  { recording, script }: Run,
  frame: number,
  { load = endOf(recording).load, check = true }: SeekOptions,
): ReplayPlan | undefined {
  if (!Number.isInteger(frame) || frame < 0 || frame > (recording.loads[load]?.end ?? -1))
    return undefined;
  // Its script holds code only if that was allowed.
  return { script: script ?? recording, from: load, to: { load, frame }, check, eval: true };
}

/** Whoever wrote the file must not choose which site the browser visits. */
function onSafeSite(recording: Recording, here: string | undefined): Recording {
  const { origin, hostname, protocol, pathname } = new URL(recording.url);
  const open = URL.parse(`${here}`);
  const isOpen = protocol === "file:" ? open?.pathname === pathname : open?.origin === origin;
  if (isOpen || (isLocalHost(hostname) && protocol !== "file:")) return recording;
  throw new CommandError(
    "other_site",
    `The recording is of ${recording.url}, which is not opened unless you ask. Give that address as url, or the one where the game is now.`,
  );
}

/** Later loads keep their place relative to the first. */
function movedTo(recording: Recording, given: string, here: string | undefined): Recording {
  const [from, to] = [new URL(recording.url), URL.parse(given, here)];
  if (!to || !/^(https?|file):$/.test(to.protocol))
    throw badOption("Give a whole address, such as http://localhost:5173/.", "url");
  to.search ||= from.search;
  to.hash ||= from.hash;
  const folder = new URL(".", from).pathname;
  const move = (text: string): string => {
    const { pathname, search, hash } = new URL(text);
    if (pathname === from.pathname)
      return new URL(`${to.pathname}${search === from.search ? to.search : search}${hash}`, to)
        .href;
    const moved = new URL(to);
    moved.pathname = pathname.startsWith(folder)
      ? new URL(".", to).pathname + pathname.slice(folder.length)
      : pathname;
    return Object.assign(moved, { search, hash }).href;
  };
  const loads = recording.loads.map((load) => ({ ...load, url: load.url && move(load.url) }));
  return { ...recording, url: to.href, loads };
}

function withoutCode(recording: Recording, refuses: boolean): Recording {
  const loads = recording.loads.map((load, loadIndex) => {
    const isData = (entry: PackedEntry, index: number): boolean => {
      if (!("command" in entry) || !holdsCode(entry.command, entry.parameters)) return true;
      if (!refuses) return false;
      const name = `loads[${loadIndex}].entries[${index}]`;
      throw new CommandError(
        "recording_has_code",
        `The recording holds code, first in ${name}. If you trust it, give eval: true. To leave it out, give eval: false.`,
        { entry: name },
      );
    };
    return { ...load, entries: load.entries.filter(isData) };
  });
  return { ...recording, loads };
}

function badOption(message: string, path: string): CommandError {
  const problems = [{ path, message }];
  return new CommandError("invalid_parameters", `Bad parameters for replay. ${path}: ${message}`, {
    problems,
  });
}
