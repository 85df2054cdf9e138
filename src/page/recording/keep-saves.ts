/**
 * Whoever plays on from a rewind is really playing, and expects to keep what the game saves. Where a
 * save would stay in the replay's copy, the game pauses at the end of the recorded frames instead.
 */
import type { Clock } from "../clock/clock.ts";
import { type Copies, storage } from "../platform/storage/copies.ts";
import type { PlayModes } from "../play/play-mode.ts";
import type { RunState } from "./run-state.ts";

export function keepSaves(
  copies: Copies,
  { clock, run, play }: { clock: Clock; run: RunState; play: PlayModes },
): void {
  run.changed.on(() => {
    copies.isLive = !run.following;
  });
  storage.news.on((news) => {
    if (!("unsaved" in news)) return;
    let warning = `Since the rewind the game has a copy of ${news.unsaved}, so what it saves there is gone once you reload.`;
    if (clock.paced) {
      warning += " You can watch and step, but to play on, reload with the browser's button.";
      run.unsaved = warning;
    }
    run.set({ warnings: [...new Set([...(run.status?.warnings ?? []), warning])] });
  });
  clock.frames.ended.on(() => {
    if (!run.unsaved || run.following || !clock.running) return;
    // Also on a title screen, where `play.pause` does nothing.
    clock.pause();
    play.changed.emit();
  });
}
