import type { Runtime } from "../runtime.ts";

export function addSceneCommands(_runtime: Runtime): void {}
