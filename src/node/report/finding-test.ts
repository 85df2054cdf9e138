import { generateTest } from "../../replay/codegen/generate-test.ts";
import type { ExploreOptions } from "../../replay/explore/options.ts";
import type { Finding, FindingKind } from "../../replay/explore/result.ts";
import { clip, tidyText } from "../../util/text.ts";

/** These fail any test by themselves. */
const SEEN_BY_FIXTURE: FindingKind[] = ["error", "rejection", "hang", "crash"];

/** A Playwright test that fails while the finding's bug is there. */
export function findingTest(finding: Finding, options: ExploreOptions): string {
  const { kind, message, recording } = finding;
  return generateTest(recording, {
    folder: recording.folder,
    title: `does not come back: ${clip(tidyText(message), 80)}`,
    ending: SEEN_BY_FIXTURE.includes(kind) ? [] : check(finding, options),
  });
}

function check({ kind, condition }: Finding, options: ExploreOptions): string[] {
  const settings = [
    "from: await game.recording()",
    "frames: 0",
    condition !== undefined && `never: [${JSON.stringify(options.never?.[condition])}]`,
    options.allowRemote && "allowRemote: true",
    options.allowRequests && "allowRequests: true",
  ];
  return [
    "// With no frames to search, explore only checks the run so far.",
    `const { findings } = await game.explore({ ${settings.filter(Boolean).join(", ")} });`,
    `const found = findings.filter(({ kind }) => kind === "${kind}");`,
    "expect(found.map(({ message }) => message)).toEqual([]);",
  ];
}
