import type { LoadName } from "../../load-name.ts";
import type { Loads } from "../../loads.ts";
import { eventOf, type GameMessage, type Thrown } from "./wire.ts";

/**
 * What one worker has sent, on its way to the game. Each `Run` is a load, so time stands still for it,
 * and what it brought is delivered in its place among the game's other loads, each in its own task.
 */
export class Inbox {
  /** False once the worker cannot be waited for. Its messages are then delivered as they come. */
  #waits = true;
  readonly #worker: Worker;
  readonly #loads: Loads;
  readonly #name: LoadName;
  /** How to end the load of each open `Run`. */
  readonly #runs: ((deliver: () => void) => void)[] = [];
  /** What has come since the last `Run` ended. */
  #arrived: (GameMessage | Thrown)[] = [];
  /** What is to be delivered, with the next item last. `#later` follows it, in the order sent. */
  #next: (GameMessage | Thrown)[] = [];
  #later: (GameMessage | Thrown)[] = [];

  constructor(worker: Worker, loads: Loads, url: string) {
    this.#worker = worker;
    this.#loads = loads;
    this.#name = ["an answer from the worker", url];
  }

  /** Whether a `Run` is open. */
  get busy(): boolean {
    return this.#runs.length > 0;
  }

  get isWaitedFor(): boolean {
    return this.#waits && !this.#loads.ignores(this.#name);
  }

  beginRun(): void {
    this.#runs.push(this.#waits ? this.#loads.begin(this.#name) : (deliver) => deliver());
  }

  add(item: GameMessage | Thrown): void {
    this.#arrived.push(item);
    this.deliverIfGivenUp();
  }

  /** Ends the oldest open `Run`, or with `asked` false, work that no `Run` caused. */
  endRun(asked: boolean): void {
    const count = this.#takeArrived();
    const end = (asked && this.#runs.shift()) || (count > 0 && this.#loads.begin(this.#name));
    if (!end) return;
    end(() => {
      if (count > 0) this.#deliverNext();
      for (let more = 1; more < count; more++)
        this.#loads.begin(this.#name)(() => this.#deliverNext());
    });
  }

  /** A worker that hangs never ends its `Run`, and what it sent before must not stay here. */
  deliverIfGivenUp(): void {
    if (this.#arrived.length === 0 || this.isWaitedFor) return;
    for (let count = this.#takeArrived(); count > 0; count--) this.#deliverNext();
  }

  stopWaiting(): void {
    this.#waits = false;
    while (this.busy) this.endRun(true);
  }

  /** As the browser does when a worker is terminated. */
  discard(): void {
    this.#arrived = [];
    this.#next = [];
    this.#later = [];
  }

  #takeArrived(): number {
    const arrived = this.#arrived.splice(0);
    for (const item of arrived) this.#later.push(item);
    return arrived.length;
  }

  #deliverNext(): void {
    if (this.#next.length === 0) this.#next = this.#later.splice(0).reverse();
    const item = this.#next.pop();
    if (item?.kind === "message") this.#worker.dispatchEvent(eventOf(item));
    else if (item) this.#deliverError(item);
  }

  /** An error that the game does not handle on the `Worker` goes on to the window. */
  #deliverError({ where, error }: Thrown): void {
    if (where.message === undefined) {
      this.#worker.dispatchEvent(new Event("error", { cancelable: true }));
      return;
    }
    const event = new ErrorEvent("error", { ...where, error: null, cancelable: true });
    if (this.#worker.dispatchEvent(event))
      reportError(error ?? where.message.replace(/^Uncaught /, ""));
  }
}
