const PREFIX = "sameframe.editor.";

/** What the editor remembers. Storage may be forbidden, full or tampered with. */
class Saved {
  readonly #storage: () => Storage;

  constructor(storage: () => Storage) {
    this.#storage = storage;
  }

  load(name: string): unknown {
    try {
      return JSON.parse(this.#storage().getItem(PREFIX + name) ?? "null");
    } catch {
      return null;
    }
  }

  save(name: string, value: unknown): void {
    try {
      this.#storage().setItem(PREFIX + name, JSON.stringify(value ?? null));
    } catch {
      // It then lasts as long as the page.
    }
  }
}

/** For good, and shared by all tabs. */
export const preferences = new Saved(() => localStorage);
/** Across this tab's reloads, of which going back in time is one. */
export const tabState = new Saved(() => sessionStorage);

/** What the panels show, kept only across a seek's reload, so that they do not go blank during it. */
export const handover = {
  isSeeking: false,

  /** Returns what `read` gave as the last page went. */
  keep<Value>(name: string, read: () => Value): Value | undefined {
    addEventListener("pagehide", () => tabState.save(name, this.isSeeking ? read() : undefined));
    const kept = tabState.load(name) ?? undefined;
    // A page that crashes hands nothing over.
    tabState.save(name, undefined);
    return kept as Value | undefined;
  },
};
