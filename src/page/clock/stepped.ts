import { around } from "../../protocol/around.ts";
import { setTimeout } from "../natives.ts";
import type { Runtime } from "../runtime.ts";
import { gateEvents } from "./loads/evented.ts";
import { holdForEvents } from "./loads/held.ts";
import { gateImports } from "./loads/imports.ts";
import { gatePromises } from "./loads/promised.ts";
import { gateRenderEvents } from "./render-events.ts";

const POLL_MS = 4;

/** Makes time stand still for the page's loads, and runs the game up to its first ready frame. */
export function startStepped(runtime: Runtime): void {
  const { clock, engine, gate } = runtime;
  const { loads, stepper } = clock;
  gatePromises(loads);
  gateEvents(loads);
  holdForEvents(loads);
  gateImports(runtime);
  gateRenderEvents(clock);
  const queuesTask = (call: () => unknown): unknown => {
    stepper.taskQueued = true;
    return call();
  };
  for (const owner of [MessagePort.prototype, window]) around(owner, "postMessage", queuesTask);
  for (const name of ["postTask", "yield"])
    around(Reflect.get(window, "scheduler"), name, queuesTask);

  /** For work that shows only as a state. */
  function standStillWhile(label: string, isPending: () => boolean): void {
    stepper.barriers.push(() => {
      const stands = (): boolean => isPending() && !loads.abandoned.has(label);
      if (!stands()) return undefined;
      const release = loads.hold(label);
      const poll = (): unknown => (stands() ? setTimeout(poll, POLL_MS) : release());
      poll();
      return loads.drained();
    });
  }
  standStillWhile("the renderer to start", () => engine.isStarting());
  standStillWhile("the page's fonts", () => document.fonts.status === "loading");
  void gate.stepUntilOpen();
}
