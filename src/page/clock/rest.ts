import { sleep } from "../../util/sleep.ts";

const REST_MS = 4;

/** A moment of real time, between two looks at something that sends no event. */
export function rest(): Promise<void> {
  return sleep(REST_MS);
}
