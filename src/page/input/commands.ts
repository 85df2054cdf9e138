import type { Runtime } from "../runtime.ts";

export function addInputCommands(_runtime: Runtime): void {}
