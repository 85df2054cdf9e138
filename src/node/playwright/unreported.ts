import { AsyncResource } from "node:async_hooks";
import type { Page } from "playwright-core";

interface Wrapping {
  _wrapApiCall?<Result>(work: () => Promise<Result>, options: { internal: true }): Promise<Result>;
}

/** Playwright takes a stack trace for each outermost call, so later ones run inside a page's first. */
const firstCalls = new WeakMap<Page, AsyncResource>();

/** Keeps our own Playwright calls out of reports and traces. There is no public way to do that. */
export function unreported<Result>(page: Page, work: () => Promise<Result>): Promise<Result> {
  const firstCall = firstCalls.get(page);
  if (firstCall) return firstCall.runInAsyncScope(work);
  const first = (): Promise<Result> => {
    firstCalls.set(page, new AsyncResource("sameframe"));
    return work();
  };
  return (page as Wrapping)._wrapApiCall?.(first, { internal: true }) ?? work();
}
