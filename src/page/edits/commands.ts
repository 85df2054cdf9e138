import { redo, setTimeSettings, type TimeSettings, undo } from "../../protocol/commands/edits.ts";
import type { Signal } from "../../util/signal.ts";
import type { Clock } from "../clock/clock.ts";
import type { History } from "../commands/history.ts";
import type { Registry } from "../commands/registry.ts";

export function addUndoCommands(registry: Registry, history: History, playExiting: Signal): void {
  playExiting.on(() => history.clear());
  registry.addBuiltIn(undo, () => ({ undone: history.move("undo"), ...history.size }));
  registry.addBuiltIn(redo, () => ({ redone: history.move("redo"), ...history.size }));
}

export function addTimeSettings(registry: Registry, clock: Clock): void {
  function plan(asked: Partial<TimeSettings>): { settings: TimeSettings; previous: TimeSettings } {
    const previous = {
      timeScale: clock.time.scale,
      fixedDeltaTime: clock.fixedStep.fixedDeltaTime,
    };
    return { settings: { ...previous, ...asked }, previous };
  }

  function apply({ timeScale, fixedDeltaTime }: TimeSettings): void {
    clock.fixedStep.fixedDeltaTime = fixedDeltaTime;
    clock.setTimeScale(timeScale);
  }

  registry.addBuiltIn(
    setTimeSettings,
    (parameters, { recordUndo }) => {
      const { settings, previous } = plan(parameters.settings);
      apply(settings);
      recordUndo({ undo: () => apply(previous), redo: () => apply(settings) });
      return { dryRun: false, settings, previous };
    },
    ({ settings }) => ({ dryRun: true, ...plan(settings) }),
  );
}
