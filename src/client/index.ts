export type {
  CatalogEntry,
  CatalogPage,
  CatalogQuery,
  CatalogReply,
  CompactEntry,
} from "../protocol/catalog.ts";
export { CommandError } from "../protocol/command-error.ts";
export type { Capture } from "../protocol/commands/capture.ts";
export type { Condition } from "../protocol/commands/condition.ts";
export type { InputResult, PointerResult, TimelineResult } from "../protocol/commands/input.ts";
export type { Identity, Pattern, Target } from "../protocol/commands/target.ts";
export type { WaitResult } from "../protocol/commands/wait.ts";
export type { CommandRequest, Envelope } from "../protocol/envelope.ts";
export type { Timeline, TimelineEvent } from "../protocol/input/timeline.ts";
export type { Job, JobTicket, ProgressReply } from "../protocol/job.ts";
export type { Status } from "../protocol/status.ts";
export { joinArgv, type Token, tokenize } from "../util/tokenizer.ts";
export type { CallOptions, WaitOptions } from "./caller.ts";
export { Client, type ExecOptions } from "./client.ts";
export {
  type ClickOptions,
  type DragOptions,
  type HoverOptions,
  Locator,
  type LocatorCaptureOptions,
  type LocatorWaitOptions,
} from "./locator.ts";
export { WaitError, WaitHandle } from "./wait-handle.ts";
