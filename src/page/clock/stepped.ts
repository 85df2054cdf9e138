import { MODULES_BINDING } from "../../protocol/page-names.ts";
import type { Runtime } from "../runtime.ts";
import { sourcesFor } from "./sources/list.ts";
import { gateImports } from "./sources/requests/imports.ts";
import { nameMissedModules } from "./sources/requests/late-modules.ts";
import { RequestLink } from "./sources/requests/request-link.ts";
import { untilShown } from "./sources/requests/shown.ts";

/** Installs the sources, and if frames run on demand, runs the game up to its first ready frame. */
export function startClock(runtime: Runtime): void {
  const { clock, engine, gate } = runtime;
  const { loads } = clock;
  clock.install(sourcesFor(clock));
  if (!clock.repeatable) return;
  if (MODULES_BINDING in globalThis) {
    const requests = new RequestLink();
    clock.install([() => gateImports(runtime, requests)]);
    loads.untilShown = () => untilShown(loads, requests);
  } else nameMissedModules(clock);
  loads.holdWhile("the renderer to start", () => engine.isStarting());
  void gate.stepUntilOpen();
}
