import { CommandError } from "../../protocol/command-error.ts";
import {
  type EditorStatus,
  editorPause,
  editorPlay,
  editorStatus,
  editorStatusOf,
  editorStep,
  editorStop,
} from "../../protocol/commands/play-mode.ts";
import type { Runtime } from "../runtime.ts";

export function addPlayCommands({ registry, play, clock, sceneChanged }: Runtime): void {
  const status = (): EditorStatus => editorStatusOf(play.mode, clock.name, clock.frames.count);

  registry.addBuiltIn(editorStatus, status);

  registry.addBuiltIn(editorPlay, async (_, context) => {
    if (play.mode === "stopped")
      await clock.stepThrough(play.start(), context).finally(() => sceneChanged.emit());
    else play.resume();
    return status();
  });

  registry.addBuiltIn(editorStop, async (_, context) => {
    await clock.stepThrough(play.stop(), context).finally(() => sceneChanged.emit());
    return status();
  });

  registry.addBuiltIn(editorPause, async () => {
    if (play.mode === "stopped") {
      throw new CommandError("not_playing", "The game is stopped. Call editor_play, then pause.");
    }
    // The browser clears a WebGL canvas between frames, so its pixels can only be kept in one.
    await clock.atFrameEnd(() => play.pause());
    return status();
  });

  registry.addBuiltIn(editorStep, async ({ frames }, context) => {
    if (!clock.onDemand) play.pause();
    const first = clock.frames.count;
    let stepped = 0;
    await clock.step(() => {
      stepped = clock.frames.count - first;
      context.progress({ title: "Stepping", current: stepped, total: frames });
      return stepped >= frames;
    }, context);
    return { frame: first + stepped, stepped };
  });
}
