import { getValue } from "../../protocol/commands/values.ts";
import type { Runtime } from "../runtime.ts";
import { Member, show } from "./members.ts";

export function addValueCommands(runtime: Runtime): void {
  runtime.scene.outsideHolders = () => runtime.roots.exposedObjects();
  runtime.registry.addBuiltIn(getValue, (source) => {
    const reading = new Member(runtime, source).read();
    return { value: show(reading, runtime), frame: runtime.clock.frames.count, note: reading.note };
  });
}
