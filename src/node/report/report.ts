import type { ExploreResult, Finding } from "../../replay/explore/result.ts";

export interface SavedFinding extends Finding {
  recordingFile: string;
  replayCommand: string;
  /** The source of a Playwright test, which is also in `testFile`. */
  test: string;
  testFile: string;
}

export interface Report extends ExploreResult {
  /** The folder that was served at `url`, if one was. */
  folder?: string;
  findings: SavedFinding[];
  reportFile: string;
}
