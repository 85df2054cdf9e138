export { captureGameView, captureSceneView } from "./capture.ts";
export { editorPause, editorPlay, editorStatus, editorStep, editorStop } from "./play-mode.ts";
export { getValue } from "./values.ts";
export { waitCancel, waitFor, waitStatus } from "./wait.ts";
