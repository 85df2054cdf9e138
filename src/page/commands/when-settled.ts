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
  const thenable = typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
  return thenable ? Promise.resolve(value).then(fulfilled, rejected) : fulfilled(value);
}
