import { isCommandError } from "../protocol/command-error.ts";
import { Calls } from "./commands/calls.ts";
import type { Runtime } from "./runtime.ts";
import { failureFromThrown } from "./values/thrown.ts";

/** Starts the worker, takes its calls, and keeps it told of the page's state. */
export function connectWorker(runtime: Runtime, workerSource: string): void {
  const { link, clock, gate, play } = runtime;
  const calls = new Calls({
    ...runtime,
    failureOf: (thrown) => {
      const failure = failureFromThrown(thrown, runtime.scene);
      return isCommandError(thrown) ? failure : { ...failure, frame: clock.frames.count };
    },
  });

  let published = "";
  const publish = (): void => {
    const state = runtime.state();
    const text = JSON.stringify({ ...state, frame: 0 });
    if (text !== published) link.events.push({ type: "state", state });
    published = text;
  };
  gate.changed.on(publish);
  play.changed.on(publish);
  clock.reported.on(publish);
  clock.frames.started.on(() => link.frameStarted(clock.frames.count, clock.stepping));

  link.start(workerSource, runtime.state(), {
    run: async (offered) => JSON.stringify(await calls.run(JSON.parse(offered))),
    abort: (id) => calls.abort(id),
    pulse: () => {
      clock.pulse();
      if (!clock.framesComing && !clock.held) runtime.idle.emit();
      runtime.pulsed.emit();
      publish();
      link.events.flush();
      return clock.frames.count;
    },
  });
}
