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
