// Keeps what a game adds to `Object.prototype` out of the harness's own objects.
//
// With `Object.prototype.value = …`, every object seems to have a `value`: property descriptors
// become invalid, optional fields seem given, and `toJSON` or `then` take over whole objects. So the
// build passes each object that the harness makes through `own`, which gives it a private prototype.
// The build does not rewrite this file, so it takes its globals from `original`.
import { original } from "./originals.ts";

type Table = Record<string, unknown>;

const Objects = original("Object") as ObjectConstructor;
const setPrototypeOf = Objects.setPrototypeOf;
const keys = original("Object.keys") as typeof Object.keys;
const isArray = original("Array.isArray") as typeof Array.isArray;
const parse = original("JSON.parse") as typeof JSON.parse;
const stringify = original("JSON.stringify") as (...given: unknown[]) => string;
const fromEntries = original("Object.fromEntries") as typeof Object.fromEntries;
const SHARED: Table[] = [Objects.prototype, Objects.getPrototypeOf([])];

const privatePrototype = Objects.create(null);
for (const name of ["constructor", "toString", "valueOf", "hasOwnProperty", "isPrototypeOf"]) {
  const descriptor = { value: SHARED[0]?.[name], writable: true };
  Objects.defineProperty(privatePrototype, name, setPrototypeOf(descriptor, null));
}

export function own<Value>(object: Value): Value {
  return object && setPrototypeOf(object, privatePrototype);
}

function ownDeeply(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  for (const key of keys(value)) ownDeeply((value as Table)[key]);
  return isArray(value) ? value : own(value);
}

/** What `for…in` goes over in place of `object`: its keys, less those added to all its kind. */
export function listable(object: Table): Table {
  const listed: Table = Objects.create(null);
  for (const key in object) {
    if (Objects.hasOwn(object, key) || !SHARED.some((shared) => key in shared)) listed[key] = true;
  }
  return listed;
}

/** A copy that a `toJSON` on every object or every array does not reach. */
function withoutSharedToJson(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const { toJSON } = value as Table;
  if (toJSON && !SHARED.some((shared) => shared.toJSON === toJSON)) return value;
  const copy = isArray(value) ? setPrototypeOf([], null) : own({});
  for (const key of keys(value)) copy[key] = withoutSharedToJson((value as Table)[key]);
  return copy;
}

/** In place of the built-in functions that make or take ordinary objects. */
export const replacements: Table = {
  "JSON.parse": (...given: Parameters<typeof parse>) => ownDeeply(parse(...given)),
  "JSON.stringify": (value: unknown, ...others: unknown[]) =>
    stringify("toJSON" in [] ? withoutSharedToJson(value) : value, ...others),
  "Object.fromEntries": (entries: Iterable<[string, unknown]>) => own(fromEntries(entries)),
  "Object.getOwnPropertyDescriptor": describe,
  "Object.getOwnPropertyDescriptors": (object: object) => {
    const descriptors = own(Objects.getOwnPropertyDescriptors(object));
    for (const key of keys(descriptors)) own(descriptors[key]);
    return descriptors;
  },
  "Reflect.getOwnPropertyDescriptor": describe,
};

function describe(object: object, key: PropertyKey): PropertyDescriptor | undefined {
  return own(Objects.getOwnPropertyDescriptor(object, key));
}
