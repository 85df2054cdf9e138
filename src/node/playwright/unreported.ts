import type { Page } from "playwright-core";

interface Wrapping {
  _wrapApiCall?<Result>(work: () => Promise<Result>, options: { internal: true }): Promise<Result>;
}

/** Keeps our own Playwright calls out of reports and traces. There is no public way to do that. */
export function unreported<Result>(page: Page, work: () => Promise<Result>): Promise<Result> {
  return (page as Wrapping)._wrapApiCall?.(work, { internal: true }) ?? work();
}
