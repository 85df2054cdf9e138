/** Runs `work` while the method does nothing. */
export function muting<Result>(owner: object, method: string, work: () => Result): Result {
  const own = Object.getOwnPropertyDescriptor(owner, method);
  Reflect.set(owner, method, (): void => {});
  try {
    return work();
  } finally {
    if (own) Object.defineProperty(owner, method, own);
    else Reflect.deleteProperty(owner, method);
  }
}
