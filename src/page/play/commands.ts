import type { CommandContext } from "../../protocol/command.ts";
import { CommandError } from "../../protocol/command-error.ts";
import {
  type EditorStatus,
  editorPause,
  editorPlay,
  editorStatus,
  editorStatusOf,
  editorStep,
  editorStop,
  reloadPage,
} from "../../protocol/commands/play-mode.ts";
import type { Signal } from "../../util/signal.ts";
import type { Clock } from "../clock/clock.ts";
import { Tasks } from "../clock/tasks.ts";
import type { Registry } from "../commands/registry.ts";
import type { PlayModes } from "./play-mode.ts";

interface PlayParts {
  registry: Registry;
  play: PlayModes;
  clock: Clock;
  sceneChanged: Signal;
  run: { readonly following: boolean; unsaved?: string };
}

export function addPlayCommands({ registry, play, clock, sceneChanged, run }: PlayParts): void {
  const status = (): EditorStatus => editorStatusOf(play.mode, clock.name, clock.frames.count);

  /** Awaits a hook of the game's. If frames run on demand, it runs those that the hook needs. */
  async function runHook(hook: Promise<void>, context: CommandContext): Promise<void> {
    let settled = false;
    const note = (): void => {
      settled = true;
    };
    hook.then(note, note);
    if (clock.onDemand) {
      await new Tasks().run(0, () => {});
      await clock.fixedStep.quiet();
      if (!settled) await clock.step(() => settled, context);
    }
    await hook.finally(() => sceneChanged.emit());
  }

  registry.addBuiltIn(editorStatus, status);

  registry.addBuiltIn(editorPlay, async (_, context) => {
    if (run.unsaved && !run.following) throw new CommandError("unsupported", run.unsaved);
    if (play.mode === "stopped") await runHook(play.start(), context);
    else play.resume();
    return status();
  });

  registry.addBuiltIn(editorStop, async (_, context) => {
    await runHook(play.stop(), context);
    return status();
  });

  registry.addBuiltIn(editorPause, async () => {
    // A recording that is playing can be paused anywhere, even on a title screen.
    if (play.mode === "stopped" && !run.following) {
      throw new CommandError("not_playing", "The game is stopped. Call editor_play, then pause.");
    }
    // The browser clears a WebGL canvas between frames, so its pixels can only be kept in one.
    await clock.atFrameEnd(() => {
      if (run.following) clock.pause();
      play.pause();
    });
    return status();
  });

  registry.addBuiltIn(reloadPage, () => {
    location.reload();
    return { frame: clock.frames.count };
  });

  registry.addBuiltIn(editorStep, async ({ frames }, context) => {
    if (!clock.onDemand) play.pause();
    const first = clock.frames.count;
    const progress = { title: "Stepping", current: 0, total: frames };
    await clock.step(() => {
      progress.current = clock.frames.count - first;
      context.progress(progress);
      return progress.current >= frames;
    }, context);
    return { frame: first + progress.current, stepped: progress.current };
  });
}
