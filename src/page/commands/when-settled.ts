import { isAddedToAll } from "../platform/for-game.ts";

/** Like `then`, but work that finishes at once is followed at once, so many fit in one message. */
export function whenSettled<Result>(
  work: () => unknown,
  fulfilled: (value: unknown) => Result,
  rejected: (thrown: unknown) => Result,
): Result | Promise<Result> {
  let value: unknown;
  try {
    value = work();
  } catch (thrown) {
    return rejected(thrown);
  }
  const then = (value as PromiseLike<unknown> | undefined)?.then;
  const thenable = typeof then === "function" && !isAddedToAll("then", then);
  return thenable ? Promise.resolve(value).then(fulfilled, rejected) : fulfilled(value);
}
