/** Gathers what is pushed in one turn of the event loop, and sends it in order as one message. */
export class Batcher<Item> {
  #items: Item[] = [];
  readonly #send: (items: Item[]) => void;

  constructor(send: (items: Item[]) => void) {
    this.#send = send;
  }

  push(item: Item): void {
    if (this.#items.push(item) === 1) queueMicrotask(() => this.flush());
  }

  flush(): void {
    const items = this.#items;
    this.#items = [];
    if (items.length > 0) this.#send(items);
  }
}
