const PLAIN = { writable: true, enumerable: true, configurable: true };

type Hook<Subject> = (subject: Subject, version: string) => void;

/** Listens on one of Pixi's global hooks. It has one slot, so whoever else sets it is called too. */
export function onPixiInit<Subject>(name: string, listener: Hook<Subject>): void {
  let other: Hook<Subject> | undefined = Reflect.get(globalThis, name);
  let running = false;
  const hook: Hook<Subject> = (subject, version) => {
    // The other may chain to what it found in the slot, which is this function.
    if (running) return;
    running = true;
    try {
      listener(subject, version);
      other?.(subject, version);
    } finally {
      running = false;
    }
  };
  Object.defineProperty(globalThis, name, {
    configurable: true,
    get: () => hook,
    set: (value: Hook<Subject>) => {
      other = value;
    },
  });
}

/**
 * Tells of each object as it is first given the property `name`. Pixi's first releases have no
 * hooks, and in a bundle their classes are out of reach, but minifiers leave property names alone.
 */
export function onFirstAssignment<Subject>(
  name: string,
  listener: (subject: Subject) => void,
): void {
  Object.defineProperty(Object.prototype, name, {
    configurable: true,
    set(this: Subject, value: unknown): void {
      Object.defineProperty(this, name, { ...PLAIN, value });
      listener(this);
    },
  });
}

/** Calls `listener` when the property is next set. */
export function onNextAssignment(subject: object, name: string, listener: () => void): void {
  const before: unknown = Reflect.get(subject, name);
  Object.defineProperty(subject, name, {
    get: () => before,
    set(value: unknown): void {
      Object.defineProperty(subject, name, { ...PLAIN, value });
      listener();
    },
  });
}
