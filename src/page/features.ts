import { toJsonSchema } from "../common/json-schema.ts";
import { waitFor } from "../protocol/commands/wait.ts";
import { Capturer } from "./capture/capturer.ts";
import { addCaptureCommands } from "./capture/commands.ts";
import { installClock } from "./clock/install.ts";
import { addEditCommands } from "./edits/commands.ts";
import { addInputCommands } from "./input/commands.ts";
import { addObserveCommands } from "./observe/commands.ts";
import { requestIdleCallback } from "./platform/natives.ts";
import { addPlayCommands } from "./play/commands.ts";
import type { Runtime } from "./runtime.ts";
import { addSceneCommands } from "./scene/commands.ts";
import { addValueCommands } from "./values/commands.ts";
import { addWaitCommands } from "./waits/commands.ts";

export function addFeatures(runtime: Runtime): void {
  const capturer = new Capturer(runtime);
  installClock(runtime.clock);
  addPlayCommands(runtime);
  addValueCommands(runtime);
  addInputCommands(runtime);
  addObserveCommands(runtime);
  addEditCommands(runtime);
  addSceneCommands(runtime);
  addCaptureCommands(runtime, capturer);
  addWaitCommands(runtime, capturer);
  // The first schema is slow to build, and this one has the parts of most others. The page is
  // often idle while its worker starts.
  requestIdleCallback?.(() => toJsonSchema(waitFor.args));
}
