const NativePromise = Promise;
let awaited: (promise: object) => void;

/** The getter. In a stack trace, the frame below it is the code that awaits. */
export function constructorOf(this: object): PromiseConstructor {
  awaited(this);
  return NativePromise;
}

/** Both `await` and `then` look up a promise's constructor. There is one listener. */
export function onAwait(listener: (promise: object) => void): void {
  awaited = listener;
  Object.defineProperty(NativePromise.prototype, "constructor", {
    configurable: true,
    get: constructorOf,
    set(this: object, value: unknown): void {
      Object.defineProperty(this, "constructor", { value, writable: true, configurable: true });
    },
  });
}
