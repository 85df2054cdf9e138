// What a page and the game's workers tell each other about storage.
import type { DatabaseSnapshot } from "../../../protocol/recording.ts";
import { Signal } from "../../../util/signal.ts";

/** A replay's own databases and files. */
export interface Copies {
  id: string;
  /** The run began in this browser and was rewound. False for a recording that was opened. */
  isOwn: boolean;
  /** While it is true, what the game saves goes to the real storage too. */
  isLive?: boolean;
  /** The names of the databases that the recording holds. */
  recorded: string[];
  /** Those of them that the game has not opened yet. */
  databases: Record<string, DatabaseSnapshot>;
}

export type StorageNews =
  /** A database as the game first opened it, or why it could not be read. */
  | { name: string; snapshot: DatabaseSnapshot }
  | { name: string; problem: string }
  /** What the game saves here will not reach the real storage. */
  | { unsaved: string };

/** Of this page or worker. `copies` is set in a replay. */
export const storage: { copies?: Copies; news: Signal<StorageNews> } = { news: new Signal() };
