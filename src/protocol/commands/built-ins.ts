export { captureGameView, captureSceneView, hashFrames } from "./capture.ts";
export * from "./edits.ts";
export * from "./input.ts";
export { monitorGame } from "./monitor.ts";
export * from "./observe.ts";
export {
  editorPause,
  editorPlay,
  editorStatus,
  editorStep,
  editorStop,
  reloadPage,
} from "./play-mode.ts";
export { markFrame, seekFrame } from "./recording.ts";
export * from "./scene.ts";
export * from "./values.ts";
export { listWaits, waitCancel, waitFor, waitStatus } from "./wait.ts";
