import { setTimeout as sleep } from "node:timers/promises";

/** Undefined if `work` takes longer than `ms`. The timer does not keep the process alive. */
export function within<Value>(ms: number, work: Promise<Value>): Promise<Value | undefined> {
  return Promise.race([work, sleep(ms, undefined, { ref: false })]);
}
