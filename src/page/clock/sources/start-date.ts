/**
 * Sets the date at which game time starts, and carries it over to the next page load of the same run.
 * Otherwise a game that saved a time stamp would find it in the future after a reload.
 */
import { parseDate } from "../../../util/parse-date.ts";
import type { Handover } from "../../platform/handover.ts";
import type { Source } from "../source.ts";

interface Carried {
  date: number;
  /** The option with which the run began. A page load with another one is a new run. */
  option: string;
}

/** `replayed` is the date at which a replayed load began. */
export function startDate(given: unknown, handover: Handover, replayed?: number): Source {
  return ({ time, repeatable }): void => {
    if (given === undefined && !repeatable) return;
    const option = String(given);
    const carried = handover.received.date as Carried | undefined;
    const date = replayed ?? (carried?.option === option ? carried.date : parseDate(given));
    // The settle gate refuses an option that is no date.
    if (typeof date === "number") time.dateOrigin = date - time.now();
    handover.send("date", (): Carried => ({ date: time.date(), option }));
  };
}
