import TinyQueue from "tinyqueue";

/**
 * Gives items back earliest first, and those that are due together in the order in which they came.
 * Only distinct times go into the heap, so each of many timers with one period has a constant cost.
 */
export class DueQueue<Item extends { due: number }> {
  length = 0;
  readonly #times = new TinyQueue<number>();
  readonly #groups = new Map<number, { items: Item[]; taken: number }>();

  constructor(items: Iterable<Item> = []) {
    for (const item of items) this.push(item);
  }

  push(item: Item): void {
    this.length++;
    const group = this.#groups.get(item.due);
    if (group) return void group.items.push(item);
    this.#groups.set(item.due, { items: [item], taken: 0 });
    this.#times.push(item.due);
  }

  peek(): Item | undefined {
    const group = this.#groups.get(this.#times.peek() as number);
    return group?.items[group.taken];
  }

  /** Removes the item that `peek` gives. */
  shift(): void {
    const group = this.#groups.get(this.#times.peek() as number);
    if (!group) return;
    this.length--;
    if (++group.taken === group.items.length) this.#groups.delete(this.#times.pop() as number);
  }
}
