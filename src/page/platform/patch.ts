/**
 * Every change that the harness makes to a browser API goes through this file, so that a game cannot
 * tell: a replacement keeps its original's name, length, source text and property attributes.
 *
 * Patch the object that owns the member, which is usually a prototype. A member that this browser
 * lacks is left alone. Replacements are shorthand methods because, like natives, those refuse `new`.
 */

// biome-ignore lint/suspicious/noExplicitAny: a browser API takes whatever a game gives it.
type Method = (this: any, ...parameters: any[]) => unknown;
type Part = "value" | "get" | "set";

/** For each replacement, the function that it passes for. */
const originals = new WeakMap<object, object>();

function replace(
  owner: object | undefined,
  name: string,
  part: Part,
  create: (original: Method) => Method,
): void {
  const original = owner && descriptorOf(owner, name);
  if (typeof original?.[part] !== "function") return;
  const replacement = create(original[part]);
  // A proxy has these already.
  for (const key of ["name", "length"] as const) {
    if (replacement[key] !== original[part][key])
      Object.defineProperty(replacement, key, { value: original[part][key] });
  }
  originals.set(replacement, originals.get(original[part]) ?? original[part]);
  Object.defineProperty(owner, name, { ...original, [part]: replacement });
}

/** Of an own or an inherited property. */
export function descriptorOf(owner: object | null, name: string): PropertyDescriptor | undefined {
  if (!owner) return undefined;
  return (
    Object.getOwnPropertyDescriptor(owner, name) ?? descriptorOf(Object.getPrototypeOf(owner), name)
  );
}

/** Replaces a method. `call` runs the original with `parameters`, which may be changed first. */
export function around<This>(
  owner: object | undefined,
  name: string,
  replacement: (call: () => unknown, self: This, parameters: unknown[]) => unknown,
): void {
  replace(
    owner,
    name,
    "value",
    (original) =>
      ({
        method(this: This, ...parameters: unknown[]): unknown {
          return replacement(() => Reflect.apply(original, this, parameters), this, parameters);
        },
      }).method,
  );
}

/** Replaces a method outright. For hot ones such as `Math.random`, where `around` costs too much. */
export function replaceMethod(owner: object, name: string, replacement: Method): void {
  replace(owner, name, "value", () => replacement);
}

/** The same for a property's getter or setter. */
export function replaceAccessor(
  owner: object,
  name: string,
  part: "get" | "set",
  replacement: Method,
): void {
  replace(owner, name, part, () => replacement);
}

/** Replaces a property's setter. `set` runs the original, with the game's value or another. */
export function aroundSetter<This>(
  owner: object | undefined,
  name: string,
  replacement: (set: (value?: unknown) => void, self: This, value: unknown) => void,
): void {
  replace(
    owner,
    name,
    "set",
    (original) =>
      ({
        method(this: This, value: unknown): void {
          replacement((given = value) => Reflect.apply(original, this, [given]), this, value);
        },
      }).method,
  );
}

/** Passes what a property's getter gives through `change`. */
export function afterGetter<This, Value>(
  owner: object | undefined,
  name: string,
  change: (value: Value, self: This) => Value,
): void {
  replace(
    owner,
    name,
    "get",
    (original) =>
      ({
        method(this: This): Value {
          return change(Reflect.apply(original, this, []) as Value, this);
        },
      }).method,
  );
}

/**
 * Replaces a global class. `construct` runs the original with `parameters`, for a subclass too.
 * `withoutNew` answers a plain call, which for most classes is an error.
 */
export function aroundConstructor<Instance extends object>(
  name: string,
  replacement: (
    construct: () => Instance,
    parameters: unknown[],
    subclass: NewableFunction,
  ) => Instance,
  withoutNew?: () => unknown,
): void {
  replace(globalThis, name, "value", (original) => {
    const proxy = new Proxy(original, {
      apply: withoutNew,
      construct: (_, parameters, subclass) =>
        replacement(() => Reflect.construct(original, parameters, subclass), parameters, subclass),
    });
    // `Audio` and `Image` borrow the prototype of another class.
    if (original.prototype?.constructor === original) original.prototype.constructor = proxy;
    // Some classes also have an old, prefixed name.
    const alias = `webkit${name}`;
    if (Reflect.get(globalThis, alias) === original) Reflect.set(globalThis, alias, proxy);
    return proxy;
  });
}

/** Libraries read a function's source to tell a native from a polyfill, or to get a class's name. */
export function hidePatchSources(): void {
  const { toString: sourceOf } = Function.prototype;
  around<object>(Function.prototype, "toString", (_, self) =>
    Reflect.apply(sourceOf, originals.get(self) ?? self, []),
  );
}
