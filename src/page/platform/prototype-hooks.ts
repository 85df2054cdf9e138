/**
 * The last resort for finding an engine that announces nothing. In a bundle its classes are out of
 * reach, but a minifier leaves property names alone. So an accessor on `Object.prototype` hears of
 * each object as it is first given such a property. A game could notice these accessors, which is
 * why they are all made here, and removed as soon as the game is found.
 */

type Listener = (subject: object) => void;

export class PrototypeHooks {
  readonly #hooks = new Map<string, Record<"read" | "assign", Listener[]>>();

  /** `read` tells of an object that is asked for the property and lacks it. */
  add(name: string, event: "read" | "assign", listener: Listener): void {
    const hook = this.#hooks.get(name) ?? { read: [], assign: [] };
    hook[event].push(listener);
    this.#hooks.set(name, hook);
    const tell = (listeners: Listener[]) => (subject: object) => {
      for (const each of listeners) each(subject);
    };
    onAssign(Object.prototype, name, tell(hook.assign), tell(hook.read));
  }

  removeAll(): void {
    if (this.#hooks.size === 0) return;
    for (const name of this.#hooks.keys()) Reflect.deleteProperty(Object.prototype, name);
    this.#hooks.clear();
  }
}

/** Tells when `owner`, or an object that inherits from it, is given the property. It stays a plain one. */
export function onAssign<Subject>(
  owner: object,
  name: string,
  assigned: (subject: Subject) => void,
  read?: (subject: Subject) => void,
): void {
  const before: unknown = Object.getOwnPropertyDescriptor(owner, name)?.value;
  define(owner, name, {
    get(this: Subject): unknown {
      read?.(this);
      return before;
    },
    set(this: Subject & object, value: unknown): void {
      define(this, name, { value, writable: true, enumerable: true });
      assigned(this);
    },
  });
}

/** The descriptor has no prototype, since a game may have put a `get` or a `value` on that. */
function define(owner: object, name: string, descriptor: PropertyDescriptor): void {
  const bare = Object.setPrototypeOf({ ...descriptor, configurable: true }, null);
  Object.defineProperty(owner, name, bare);
}
