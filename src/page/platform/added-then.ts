import { around } from "./patch.ts";

const guarded = new WeakSet<object>();

/**
 * With a `then` on `Object.prototype` or `Array.prototype`, no promise can be fulfilled with an
 * array or with one of the browser's objects: it calls that `then` and waits. This lets such a
 * promise be fulfilled. The game's own calls of its `then` are passed on.
 */
export function guardAgainstAddedThen(): void {
  if (!("then" in [])) return;
  for (const shared of [Object.prototype, Array.prototype]) {
    const then = Object.getOwnPropertyDescriptor(shared, "then")?.value;
    if (typeof then !== "function" || guarded.has(then)) continue;
    around<object>(shared, "then", (call, value, [resolve, reject]) => {
      if (!isResolvingFunction(resolve) || !isResolvingFunction(reject)) return call();
      const guard = Reflect.get(shared, "then");
      Reflect.set(shared, "then", undefined);
      resolve(value);
      return Reflect.set(shared, "then", guard);
    });
    guarded.add(Reflect.get(shared, "then"));
  }
}

/** A promise's own `resolve` and `reject` are native functions without a name. */
function isResolvingFunction(value: unknown): value is (result: unknown) => void {
  return typeof value === "function" && !value.name && String(value).includes("[native code]");
}
