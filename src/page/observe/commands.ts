import type { Runtime } from "../runtime.ts";

export function addObserveCommands(_runtime: Runtime): void {}
