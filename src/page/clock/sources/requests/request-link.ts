import { MODULES_BINDING, type Requests } from "../../../../protocol/page-names.ts";
import { Signal } from "../../../../util/signal.ts";

type Binding = (() => Promise<Requests>) & {
  poll?(answer?: Requests): Promise<void>;
  admit?(): Promise<void>;
};

const NONE: Requests = { modules: [], shown: [] };

/**
 * Asks Playwright about the requests that a page cannot see. A call of the binding takes several round
 * trips, so where Node can, it then keeps a long poll open: its end is the next question, and the next
 * poll brings the answer.
 */
export class RequestLink {
  readonly answered = new Signal<Requests>();
  /** Set while a question is out. */
  asking: Promise<Requests> | undefined;
  /** Node keeps each module's request back until the promise that this gives has resolved. */
  admit: () => Promise<void> = async () => {};
  #endPoll: (() => void) | undefined;
  #answer: ((answer: Requests) => void) | undefined;

  /** Joins the question that is out, if there is one. */
  ask(): Promise<Requests> {
    this.asking ??= this.#ask().then((answer) => {
      this.answered.emit(answer);
      this.asking = undefined;
      return answer;
    });
    return this.asking;
  }

  #ask(): Promise<Requests> {
    const binding: Binding = Reflect.get(globalThis, MODULES_BINDING);
    binding.admit ??= () => this.admit();
    binding.poll ??= (answer) =>
      new Promise((resolve) => {
        this.#endPoll = resolve;
        if (answer) this.#answer?.(answer);
      });
    if (!this.#endPoll) return binding().catch(() => NONE);
    this.#endPoll();
    this.#endPoll = undefined;
    return new Promise((resolve) => {
      this.#answer = resolve;
    });
  }
}
