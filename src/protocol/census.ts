/** What a page holds at one moment. */
export interface Census {
  /** By what is counted, in words that follow a number: `listeners for "resize" on window`. */
  counts: Record<string, number>;
  /** It has WebAssembly memory, inside which nothing can be counted. */
  hasWebAssembly: boolean;
}

/** `window.sameframe.census`. */
export interface Counter {
  /** Drops the undo history, which holds every object that a command has edited. */
  release(): void;
  /** `objects` is all that is alive, and `listenersOf` the console's `getEventListeners`. */
  take(objects: object[], listenersOf: (target: EventTarget) => Record<string, unknown[]>): Census;
}
