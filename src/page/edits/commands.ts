import { redo, setTimeSettings, type TimeSettings, undo } from "../../protocol/commands/edits.ts";
import { requestAnimationFrame } from "../platform/natives.ts";
import type { Runtime } from "../runtime.ts";
import { addBatch } from "./batch.ts";
import { addTreeEdits } from "./tree-edits.ts";

export function addEditCommands(runtime: Runtime): void {
  const { registry, play } = runtime;
  const { history } = runtime.executor;
  play.exiting.on(() => history.clear());
  registry.addBuiltIn(undo, () => ({ undone: history.move("undo"), ...history.size }));
  registry.addBuiltIn(redo, () => ({ redone: history.move("redo"), ...history.size }));
  addTimeSettings(runtime);
  addTreeEdits(runtime);
  addBatch(runtime);
  showEditsWhilePaused(runtime);
}

function addTimeSettings({ registry, clock }: Runtime): void {
  function plan(asked: Partial<TimeSettings>): { settings: TimeSettings; previous: TimeSettings } {
    const previous = { timeScale: clock.time.scale, fixedDeltaTime: clock.stepper.fixedDeltaTime };
    return { settings: { ...previous, ...asked }, previous };
  }

  function apply({ timeScale, fixedDeltaTime }: TimeSettings): void {
    clock.stepper.fixedDeltaTime = fixedDeltaTime;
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

/** Not on the stepped clock, where a render at a moment of real time could change the run. */
function showEditsWhilePaused({ clock, engine, sceneChanged }: Runtime): void {
  let due = false;
  function repaint(): void {
    if (clock.held) return void clock.held.then(() => requestAnimationFrame(repaint));
    due = false;
    if (!clock.framesComing) engine.repaint();
  }
  sceneChanged.on(() => {
    if (due || clock.name !== "realtime" || !clock.paused) return;
    due = true;
    requestAnimationFrame(repaint);
  });
}
