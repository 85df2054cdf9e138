import { DEFAULT_SEED } from "../../protocol/options.ts";
import { MODULES_BINDING } from "../../protocol/page-names.ts";
import { around } from "../platform/patch.ts";
import type { Runtime } from "../runtime.ts";
import { rest } from "./rest.ts";
import { holdForElements } from "./sources/loads/elements.ts";
import { gateEvents } from "./sources/loads/evented.ts";
import { holdForEvents } from "./sources/loads/held.ts";
import { gateImports } from "./sources/loads/imports.ts";
import { nameMissedModules } from "./sources/loads/missed-modules.ts";
import { gatePromises } from "./sources/loads/promised.ts";
import { RequestLink } from "./sources/loads/request-link.ts";
import { untilShown } from "./sources/loads/shown.ts";
import { seedCrypto } from "./sources/random.ts";
import { gateRenderEvents } from "./sources/render-events.ts";
import { followDate, scrollAtOnce } from "./sources/side-clocks.ts";

/** Makes time stand still for the page's loads, and runs the game up to its first ready frame. */
export function startStepped(runtime: Runtime): void {
  const { clock, engine, gate } = runtime;
  const { loads, stepper } = clock;
  loads.held = () => clock.held;
  gatePromises(loads);
  gateEvents(loads);
  holdForEvents(loads);
  holdForElements(loads, runtime.shadowRoots);
  if (MODULES_BINDING in globalThis) {
    const requests = new RequestLink();
    gateImports(runtime, requests);
    loads.untilShown = () => untilShown(loads, requests);
  } else nameMissedModules(clock);
  gateRenderEvents(clock);
  seedCrypto(clock.seed ?? DEFAULT_SEED);
  followDate();
  scrollAtOnce();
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
      const poll = (): unknown => (stands() ? rest().then(poll) : release());
      poll();
      return loads.drained();
    });
  }
  standStillWhile("the renderer to start", () => engine.isStarting());
  standStillWhile("the page's fonts", () => document.fonts.status === "loading");
  void gate.stepUntilOpen();
}
