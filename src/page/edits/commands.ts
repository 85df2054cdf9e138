import type { Runtime } from "../runtime.ts";

export function addEditCommands(_runtime: Runtime): void {}
