import type { Condition } from "../../protocol/commands/condition.ts";
import type { ExploreProgress, Recording } from "./result.ts";

export interface ExploreOptions {
  /** Real time for it all, shrinking included. Default: 60, or no limit if `frames` is given. */
  seconds?: number;
  /** How many frames the search may play. With the same seed, the same budget gives the same run. */
  frames?: number;
  /** Chooses the input. The game's own seed is that of `attach`. Default: 1. */
  seed?: number;
  /** Conditions that must not hold on any frame. */
  never?: readonly Condition[];
  /** Stops at this many. Default: 10. */
  maxFindings?: number;
  /** A recording, or its file's path. Each run starts at its end. */
  from?: Recording | string;
  /** Allows a game that is not on this machine. */
  allowRemote?: boolean;
  /** Lets through the requests and sockets that could change something on another host. */
  allowRequests?: boolean;
  /** Called a few times a second. */
  onProgress?: (progress: ExploreProgress) => void;
  /** Ends it early. It then resolves with what was found. */
  signal?: AbortSignal;
}
