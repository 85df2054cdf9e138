/** Replaces a method, if this browser has it. `call` runs the original with `parameters`. */
export function around<This>(
  owner: object | undefined,
  name: string,
  replacement: (call: () => unknown, self: This, parameters: unknown[]) => unknown,
): void {
  const method = owner && Reflect.get(owner, name);
  if (!owner || typeof method !== "function") return;
  const apply = (_: unknown, self: This, parameters: unknown[]): unknown =>
    replacement(() => Reflect.apply(method, self, parameters), self, parameters);
  Reflect.set(owner, name, new Proxy(method, { apply }));
}

/** Replaces a property's setter, if this browser has it. `set` runs the original. */
export function aroundSetter<This>(
  owner: object,
  name: string,
  replacement: (set: () => void, self: This, value: unknown) => void,
): void {
  const original = Object.getOwnPropertyDescriptor(owner, name)?.set;
  if (!original) return;
  Object.defineProperty(owner, name, {
    set(this: This, value: unknown): void {
      replacement(() => original.call(this, value), this, value);
    },
  });
}

/** Passes what a property's getter gives through `change`. */
export function afterGetter<This, Value>(
  owner: object,
  name: string,
  change: (value: Value, self: This) => Value,
): void {
  const original = Object.getOwnPropertyDescriptor(owner, name)?.get;
  if (!original) return;
  Object.defineProperty(owner, name, {
    get(this: This): Value {
      return change(original.call(this), this);
    },
  });
}
