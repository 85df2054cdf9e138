import { isCommandError } from "../protocol/command-error.ts";
import type { PageState } from "../protocol/status.ts";
import { Calls } from "./commands/calls.ts";
import { reloadingInput } from "./input/reloads.ts";
import type { Parts } from "./parts.ts";
import { failureFromThrown } from "./values/thrown.ts";

/** Starts the worker, takes its calls, and keeps it told of the page's state. */
export function connectWorker(parts: Parts, workerSource: string): void {
  const { link, clock, gate, play, run } = parts;
  const calls = new Calls({
    ...parts,
    failureOf: (thrown) => {
      const failure = failureFromThrown(thrown, parts.scene);
      return isCommandError(thrown) ? failure : { ...failure, frame: clock.frames.count };
    },
  });

  let published = "";
  const publish = (): void => {
    const state = stateOf(parts);
    const text = JSON.stringify({ ...state, frame: 0 });
    if (text !== published) link.events.push({ type: "state", state });
    published = text;
  };
  gate.changed.on(publish);
  play.changed.on(publish);
  run.changed.on(publish);
  clock.reported.on(publish);
  clock.frames.started.on(() => link.frameStarted(clock.frames.count, clock.stepping));

  const attached = parts.options.attached === true;
  link.start(
    workerSource,
    { state: stateOf(parts), attached, reloadingInput: reloadingInput(parts.handover) },
    {
      run: async (offered) => JSON.stringify(await calls.run(JSON.parse(offered))),
      replay: (plan) => {
        try {
          run.replay(plan && JSON.parse(plan));
          return { success: true, result: null };
        } catch (thrown) {
          return failureFromThrown(thrown, parts.scene);
        }
      },
      abort: (id) => calls.abort(id),
      pulse: () => {
        clock.pulse();
        if (!clock.framesComing && !clock.held) parts.idle.emit();
        parts.pulsed.emit();
        publish();
        link.events.flush();
        return clock.frames.count;
      },
    },
  );
}

function stateOf({ options, play, clock, engines, scene, canvases, gate, run }: Parts): PageState {
  const clockWarnings = clock.warnings();
  const uncontrolled = clock.uncontrolled();
  return {
    mode: options.mode ?? "player",
    playMode: play.mode,
    clock: clock.name,
    seed: clock.seed,
    ...(clockWarnings.length > 0 && { clockWarnings }),
    ...(uncontrolled.length > 0 && { uncontrolled }),
    frame: clock.frames.count,
    renderer: engines.describe() ?? (scene.isAllDom() ? "dom" : null),
    contextLost: canvases.contextLost(),
    url: location.href,
    pending: gate.pending(),
    startError: gate.startError,
    run: run.status,
  };
}
