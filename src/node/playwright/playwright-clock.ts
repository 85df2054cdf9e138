import type { Page } from "playwright-core";
import { CommandError } from "../../protocol/command-error.ts";
import { FOREIGN_CLOCK } from "../../protocol/page-names.ts";

const METHODS = [
  "install",
  "fastForward",
  "pauseAt",
  "resume",
  "runFor",
  "setFixedTime",
  "setSystemTime",
];

/** The number of attached pages that share each clock, which belongs to their context. */
const users = new WeakMap<object, number>();

/**
 * `page.clock` replaces the same timers as our clock. This rejects if it is installed already, and
 * otherwise makes its methods reject for as long as the page is open.
 */
export async function refusePlaywrightClock(page: Page): Promise<void> {
  const refusal = (): CommandError => new CommandError("clock_conflict", FOREIGN_CLOCK.message);
  const has = (name: string): boolean => name in window;
  if (await page.evaluate(has, FOREIGN_CLOCK.global).catch(() => false)) throw refusal();

  const { clock } = page;
  const count = (change: number): number => {
    users.set(clock, (users.get(clock) ?? 0) + change);
    return users.get(clock) ?? 0;
  };
  count(1);
  for (const name of METHODS) Reflect.set(clock, name, () => Promise.reject(refusal()));
  page.once("close", () => {
    if (count(-1) === 0) for (const name of METHODS) Reflect.deleteProperty(clock, name);
  });
}
