import type { CommandContext } from "../../protocol/command.ts";
import {
  type Capture,
  captureGameView,
  captureSceneView,
} from "../../protocol/commands/capture.ts";
import type { Clock } from "../clock/clock.ts";
import type { Registry } from "../commands/registry.ts";
import type { CaptureRequest, Capturer } from "./capturer.ts";

export function addCaptureCommands(
  { registry, clock }: { registry: Registry; clock: Clock },
  capturer: Capturer,
): void {
  function capture(request: CaptureRequest, { warn }: CommandContext): Promise<Capture> {
    capturer.checkPossible(request);
    return clock.atFrameEnd(() => capturer.capture(request, warn));
  }

  registry.addBuiltIn(captureGameView, (parameters, context) =>
    capture({ ...parameters, view: "game" }, context),
  );
  registry.addBuiltIn(captureSceneView, (parameters, context) =>
    capture({ ...parameters, view: "scene", source: "camera" }, context),
  );
}
