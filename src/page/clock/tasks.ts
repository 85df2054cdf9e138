/**
 * Runs work in a task of its own, without a timer's delay. Each listener of a native event is
 * followed by a microtask checkpoint, so one task can hold several turns with promises settling in
 * between, and the browser cannot present and clear the canvas before the last of them.
 */
export class Tasks {
  readonly #channel = new MessageChannel();
  readonly #listeners: (() => void)[] = [];
  #turn: (index: number) => void = () => {};

  constructor() {
    this.#channel.port1.start();
  }

  /** Calls `turn` `count` times in the next task. One run at a time. */
  run(count: number, turn: (index: number) => void): Promise<void> {
    this.#listen(count + 1);
    return new Promise((resolve) => {
      this.#turn = (index): void => (index < count ? turn(index) : resolve());
      this.#channel.port2.postMessage(null);
    });
  }

  #listen(count: number): void {
    const port = this.#channel.port1;
    for (const spare of this.#listeners.splice(count)) port.removeEventListener("message", spare);
    for (let index = this.#listeners.length; index < count; index++) {
      const listener = (): void => this.#turn(index);
      this.#listeners.push(listener);
      port.addEventListener("message", listener);
    }
  }
}
