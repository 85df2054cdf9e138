/** In the built runtime this is the private prototype of `isolation/own-objects.ts`. */
const OWN_PROTOTYPE: unknown = Object.getPrototypeOf({});

/**
 * Makes the harness's objects in `value` ordinary ones, in place. A game expects its own additions
 * to `Object.prototype`, and `instanceof Object`, to work on what it is given.
 */
export function forGame<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null) return value;
  const isOwn = Object.getPrototypeOf(value) === OWN_PROTOTYPE;
  if (isOwn) Reflect.setPrototypeOf(value, Object.prototype);
  if (isOwn || Array.isArray(value)) Object.values(value).forEach(forGame);
  return value;
}

const STANDARD_MEMBER =
  /^(constructor|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|to(Locale)?String|valueOf|__\w+__)$/;

/** Whether every ordinary object seems to have a member of the game's. Our own hooks hold no value. */
export function hasAddedToObjects(): boolean {
  return Object.getOwnPropertyNames(Object.prototype).some(
    (name) =>
      !STANDARD_MEMBER.test(name) &&
      Object.getOwnPropertyDescriptor(Object.prototype, name)?.value !== undefined,
  );
}

/** Whether the game has given `member` to every object or every array, so it says nothing of one. */
export function isAddedToAll(name: string, member: unknown): boolean {
  return [Object.prototype, Array.prototype].some((shared) => Reflect.get(shared, name) === member);
}
