import type { Recording } from "../../protocol/recording.ts";
import type { ReplayClient } from "../replay-client.ts";

/** Which of the game's functions run. It knows of none in a browser that cannot tell. */
export interface Coverage {
  /** Forgets all that has run so far. */
  start(): Promise<void>;
  /** Those that have run since the last call or `start`, by names that last over page loads. One that runs very often may be left out. */
  take(): Promise<string[]>;
}

/** A page in a fresh profile, from which nothing gets out. It is all that explore needs of a browser. */
export interface Tab {
  readonly game: ReplayClient;
  readonly coverage: Coverage;
  /** Loads the game, or plays a recording up to the start of its last load. */
  load(from?: Recording): Promise<unknown>;
  /** The files that have failed to load since the last call. */
  takeFailedAssets(): { url: string; reason: string }[];
  /** The text of the page and of its scripts. */
  scripts(): Promise<string[]>;
  /** Where a hung page is stuck, if the tab was opened with `debug`. */
  stack(): Promise<string | undefined>;
  /** Whether a request of the game's has been blocked. */
  readonly isCutOff: boolean;
  readonly hasCrashed: boolean;
  /** Gives back a page that still answers, for use as another tab. */
  release(): void;
  /** It works on a hung page too. */
  close(): Promise<void>;
}

/** `isNew` asks for a page as a user's replay has it: never used, and with no short cut for speed. */
export type OpenTab = (options: { isNew?: boolean; debug?: boolean }) => Promise<Tab>;
