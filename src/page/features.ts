import { CanvasReader } from "./capture/canvas-reader.ts";
import { CaptureJob } from "./capture/capture-job.ts";
import { Capturer } from "./capture/capturer.ts";
import { addCaptureCommands } from "./capture/commands.ts";
import { addHashFrames } from "./capture/frame-hashes.ts";
import { PictureReader } from "./capture/picture-reader.ts";
import { Screenshotter } from "./capture/screenshotter.ts";
import { addBatch } from "./edits/batch.ts";
import { addTimeSettings, addUndoCommands } from "./edits/commands.ts";
import { showEditsWhilePaused } from "./edits/repaint.ts";
import { addSetValue } from "./edits/set-value.ts";
import { addTreeEdits } from "./edits/tree-edits.ts";
import { addInputCommands } from "./input/commands.ts";
import type { Devices } from "./input/devices.ts";
import { addMonitor } from "./monitor/commands.ts";
import {
  addConsoleCommands,
  addEval,
  addGetSounds,
  addPerformanceStats,
} from "./observe/commands.ts";
import { logDialogs } from "./observe/dialogs.ts";
import { LogRecorder } from "./observe/log-recorder.ts";
import type { Parts } from "./parts.ts";
import { addPlayCommands } from "./play/commands.ts";
import { addSceneCommands } from "./scene/commands.ts";
import { addValueCommands } from "./values/commands.ts";
import { addWaitCommands } from "./waits/commands.ts";
import { compileWait } from "./waits/compile.ts";
import { WaitScheduler } from "./waits/scheduler.ts";
import { Wait } from "./waits/wait.ts";
import { Waits } from "./waits/waits.ts";

export function addFeatures(parts: Parts): { devices: Devices } {
  addPlayCommands(parts);
  addValueCommands(parts.registry, parts, parts.clock.frames);
  // Before the screenshotter, which listens for a person's input too.
  const devices = addInputCommands(parts.registry, parts.scene, parts);
  const reader = new CanvasReader(parts);
  const pictures = new PictureReader(parts, reader);
  const capturer = new Capturer(parts, pictures, new Screenshotter(parts, reader));
  addObserveCommands(parts);
  addGetSounds(parts.registry, parts.sounds);
  addEditCommands(parts);
  addSceneCommands(parts);
  addCaptureCommands(parts, capturer);
  addHashFrames(parts, pictures, capturer);
  addWaits(parts, capturer);
  addMonitor(parts);
  return { devices };
}

function addWaits(parts: Parts, capturer: Capturer): void {
  const { clock, scene, play, link } = parts;
  const host = { clock, scene, play, gameErrors: parts.gameErrors };
  const waits = new Waits(link, (id, parameters) => {
    const request = parameters.on_met?.capture;
    const captureJob = request && new CaptureJob(clock, capturer, request);
    return new Wait(host, id, parameters, compileWait(parts, parameters), captureJob);
  });
  addWaitCommands(parts, new WaitScheduler(waits, host, parts, capturer));
}

function addObserveCommands({
  drawing,
  registry,
  link,
  clock,
  scene,
  pulsed,
  gameErrors,
  roots,
  options,
}: Parts): void {
  const recorder = new LogRecorder(link, { frames: clock.frames, gameErrors, pulsed });
  addConsoleCommands(registry, recorder);
  if (options.attached) logDialogs((level, message) => recorder.addDialog(level, message));
  addPerformanceStats(registry, clock, scene, () => drawing.forcedDraws());
  addEval(registry, { roots, options }, scene);
}

function addEditCommands(parts: Parts): void {
  const { registry, executor, play, clock, scene, sceneChanged, engines } = parts;
  addUndoCommands(registry, executor.history, play.exiting);
  addSetValue(registry, parts, clock.frames);
  addTimeSettings(registry, clock);
  addTreeEdits(registry, scene);
  addBatch(registry, executor, parts);
  showEditsWhilePaused(clock, sceneChanged, () => engines.repaint());
}
