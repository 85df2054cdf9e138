import { createHash } from "node:crypto";
import type { TestInfo } from "@playwright/test";

export type SnapshotName = string | readonly string[];

const TITLE_LENGTH = 80;
/** Playwright's matcher replaces these in a name and `snapshotPath` may not, so we do it for both. */
const UNSAFE = /[^a-zA-Z\d\u0080-\uffff-]+/g;

const unnamedCounts = new WeakMap<TestInfo, number>();

/** A baseline's path segments. Playwright would not say which name it made up, so we make our own. */
export function baselineName(testInfo: TestInfo, given: SnapshotName | undefined): string[] {
  const folders = [given ?? nextName(testInfo)].flat();
  // Playwright picks its comparison by the extension, and would compare "boss" as bytes.
  const stem = `${folders.pop()}`.replace(/\.png$/i, "");
  return [...folders, `${folders.length > 0 ? stem : stem.replace(UNSAFE, "-")}.png`];
}

function nextName(testInfo: TestInfo): string {
  const count = (unnamedCounts.get(testInfo) ?? 0) + 1;
  unnamedCounts.set(testInfo, count);
  const title = testInfo.titlePath.slice(1).join(" ");
  const hash = createHash("sha1").update(title).digest("hex").slice(0, 5);
  const short = title.length > TITLE_LENGTH ? `${title.slice(0, TITLE_LENGTH)} ${hash}` : title;
  return `${short} frame ${count}`;
}
