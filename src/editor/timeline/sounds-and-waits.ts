import type { Sound } from "../../protocol/commands/observe.ts";
import type { WaitResult } from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Position } from "../../protocol/recording.ts";
import { comparePositions } from "../../protocol/recording.ts";
import { tabState } from "../saved.ts";
import type { Reader, Session } from "../session.ts";
import type { Moment } from "./run-map.ts";

/** Sounds that start closer together than this share a mark. */
const SOUND_FRAMES = 6;

/** The sounds and the waits of a run. No recording has them, so they are kept here across its reloads. */
export class SoundsAndWaits {
  readonly #session: Session;
  readonly #moments = new Map<string, Moment>();
  #heardUntil = 0;

  constructor(session: Session) {
    this.#session = session;
    const saved = tabState.load("observed");
    for (const moment of Array.isArray(saved) ? saved : []) this.#add(moment);
    addEventListener("pagehide", () => tabState.save("observed", this.all()));
  }

  all(): Moment[] {
    return [...this.#moments.values()];
  }

  /** For a run that goes another way from here on. */
  forgetAfter(last: Position): void {
    for (const [key, moment] of this.#moments)
      if (comparePositions(moment, last) > 0) this.#moments.delete(key);
    this.#heardUntil = Math.max(Math.min(this.#heardUntil, last.frame), 0);
  }

  async read(read: Reader, { load, frame: now }: Position): Promise<void> {
    const [heard] =
      (await read<{ sounds: Sound[] }>("get_sounds", [{ since: this.#heardUntil }])) ?? [];
    if (heard?.success) {
      this.#heardUntil = now;
      for (const { name, frame } of heard.result.sounds)
        this.#add({
          load,
          frame,
          kind: "sound",
          text: name?.split("/").pop()?.slice(0, 40) || "sound",
        });
    }
    const listed = await this.#session.client.exec("list_waits", {});
    const waits = listed.success ? (listed.result as { waits: WaitResult[] }).waits : [];
    for (const { state, frame, condition } of waits)
      if (state !== "pending" && frame !== undefined)
        this.#add({ load, frame, kind: "wait", text: `${condition}: ${state}` });
  }

  #add(moment: Moment): void {
    const { load, frame, kind, text } = moment;
    const key =
      kind === "sound" ? `${load} ${Math.floor(frame / SOUND_FRAMES)}` : `${load} ${frame} ${text}`;
    if (!this.#moments.has(key)) this.#moments.set(key, moment);
    const [oldest = ""] = this.#moments.keys();
    if (this.#moments.size > LIMITS.editor.soundsAndWaits) this.#moments.delete(oldest);
  }
}
