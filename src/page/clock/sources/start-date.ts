/**
 * Sets the date at which game time starts, and carries it over to the next page load of the same run.
 * Otherwise a game that saved a time stamp would find it in the future after a reload.
 *
 * The date waits in `sessionStorage`, but only between two documents: it is written after the game's
 * `pagehide` listeners, and taken out before the game's first script.
 */
import { parseDate } from "../../../util/parse-date.ts";
import type { Source } from "../source.ts";

const KEY = "sameframe.date";

interface Handover {
  date: number;
  /** The option with which the run began. A page load with another one is a new run. */
  option: string;
  /** Where the game itself was going. */
  destination?: string;
}

export function startDate(given: unknown): Source {
  return ({ time, repeatable }): void => {
    if (given === undefined && !repeatable) return;
    const option = String(given);
    const handover = takeHandover();
    const date =
      handover?.option === option && isSameRun(handover) ? handover.date : parseDate(given);
    // The settle gate refuses an option that is no date.
    if (typeof date === "number") time.dateOrigin = date - time.now();

    let destination: string | undefined;
    // This event does not come for an address that a person or Playwright has entered.
    Reflect.get(globalThis, "navigation")?.addEventListener("navigate", (event: NavigateEvent) => {
      if (!event.destination.sameDocument) destination = event.destination.url;
    });
    const handOver = (): void => {
      const text = JSON.stringify({ date: time.date(), option, destination } satisfies Handover);
      withStorage((storage) => storage.setItem(KEY, text));
    };
    const listenLast = (): void => {
      removeEventListener("pagehide", handOver);
      addEventListener("pagehide", handOver);
    };
    listenLast();
    addEventListener("beforeunload", listenLast);
    // The browser may bring this very document back.
    addEventListener("pageshow", ({ persisted }) => persisted && takeHandover());
  };
}

/** True after a reload, a step in the history, or the game's own navigation. */
function isSameRun({ destination }: Handover): boolean {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (!entry) return false;
  if (entry.type !== "navigate") return true;
  return destination === location.href || (destination !== undefined && entry.redirectCount > 0);
}

function takeHandover(): Handover | undefined {
  return withStorage((storage) => {
    const text = storage.getItem(KEY);
    storage.removeItem(KEY);
    return text === null ? undefined : JSON.parse(text);
  });
}

/** A sandboxed page has no storage, and a full one takes nothing more. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
