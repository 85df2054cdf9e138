export enum MatchState {
  Title,
  Playing,
  Ended,
}

export type MatchOutcome = "None" | "Victory" | "Defeat";

/** The facts of the match. After each render they describe exactly what is on screen. */
export class MatchManager {
  static readonly Instance: MatchManager = new MatchManager();

  State: MatchState = MatchState.Title;
  Outcome: MatchOutcome = "None";
  Score = 0;
  /** Outlives a match. */
  Autopilot = false;
  /** True for the one frame that shows the flash of a heavy hit on the boss. */
  HitFlash = false;

  reset(state: MatchState): void {
    this.State = state;
    this.Outcome = "None";
    this.Score = 0;
    this.HitFlash = false;
  }

  end(outcome: MatchOutcome): void {
    this.State = MatchState.Ended;
    this.Outcome = outcome;
  }
}
