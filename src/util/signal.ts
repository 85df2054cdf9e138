/** An event whose listeners run at once, in the order in which they were added. */
export class Signal<Value = void> {
  readonly #listeners = new Set<(value: Value) => void>();

  /** Returns the function that removes the listener. */
  on(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of this.#listeners) listener(value);
  }
}
