export {
  cutRecording,
  type Entry,
  entriesOf,
  type Recording,
  recordingText,
} from "../protocol/recording.ts";
export type { ReplayResult } from "./arrival.ts";
export type { ReplayOptions, SeekOptions } from "./plan.ts";
