import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { ExpectMatcherState, MatcherReturnType, TestInfo } from "@playwright/test";
import { baselineName, type SnapshotName } from "./baseline-name.ts";
import { delegate } from "./delegate.ts";
import type { Runner } from "./runner.ts";

export interface Tolerance {
  threshold?: number;
  maxDiffPixels?: number;
  maxDiffPixelRatio?: number;
}

/**
 * Playwright gives a matcher no public way to the config's tolerance, nor in older versions to
 * `ignoreSnapshots`. Should this field go, comparisons become exact, so none passes that should not.
 */
interface PrivateInfo {
  _projectInternal?: { expect?: { toMatchSnapshot?: Tolerance }; ignoreSnapshots?: boolean };
}

/**
 * Compares a PNG with its baseline through `toMatchSnapshot`. That ignores pixels which look like
 * antialiasing, so when no tolerance is given, an image that passes is compared again exactly.
 */
export async function matchBaseline(
  runner: Runner,
  state: ExpectMatcherState,
  png: Buffer,
  given: SnapshotName | undefined,
  asked: Tolerance,
): Promise<MatcherReturnType> {
  const testInfo = runner.test.info();
  const project = (testInfo as PrivateInfo)._projectInternal;
  const configured = project?.expect?.toMatchSnapshot ?? {};
  const {
    threshold = configured.threshold ?? 0,
    maxDiffPixels = configured.maxDiffPixels,
    maxDiffPixelRatio = configured.maxDiffPixelRatio,
  } = asked;
  const name = baselineName(testInfo, given);
  const options = { name, threshold, maxDiffPixels, maxDiffPixelRatio };
  const outcome = await delegate(runner, state, "toMatchSnapshot", png, [options]);

  const isLoose = threshold || maxDiffPixels || maxDiffPixelRatio;
  const isIgnored = testInfo.project.ignoreSnapshots ?? project?.ignoreSnapshots;
  const file = testInfo.snapshotPath(...name);
  if (!outcome.pass || isLoose || isIgnored || !existsSync(file)) return outcome;
  const expected = await readFile(file);
  if (expected.equals(png)) return outcome;
  const { count, image } = (await import("../../pixel-diff.ts")).pixelDiff(expected, png);
  if (count === 0) return outcome;
  if (state.isNot) return { ...outcome, pass: false };
  if (testInfo.config.updateSnapshots === "changed") {
    await writeFile(file, png);
    return outcome;
  }
  await attachImages(testInfo, path.join(...name), { expected, actual: png, diff: image() });
  const message = `${count} of its pixels differ from ${file}. To allow that, give a threshold or maxDiffPixels.`;
  return { pass: false, message: () => message };
}

/** Under the names by which the report shows them as one comparison. */
async function attachImages(
  testInfo: TestInfo,
  baseline: string,
  images: Record<string, Buffer>,
): Promise<void> {
  for (const [role, body] of Object.entries(images)) {
    const name = baseline.replace(/\.png$/, `-${role}.png`);
    const file = testInfo.outputPath(name);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, body);
    await testInfo.attach(name, { path: file });
  }
}
