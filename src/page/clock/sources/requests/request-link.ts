import { REQUESTS_GLOBAL, type Requests } from "../../../../protocol/page-names.ts";
import { Signal } from "../../../../util/signal.ts";

/**
 * Asks Playwright about the requests that a page cannot see. Node keeps a call of `poll` open. The page
 * ends it to ask, and the next call brings the answer.
 */
export class RequestLink {
  readonly answered = new Signal<Requests>();
  /** Set while a question is out. */
  asking: Promise<Requests> | undefined;
  /** Node keeps each module's request back until the promise that this gives has resolved. */
  admit: () => Promise<void> = async () => {};
  #polled = false;
  #endPoll: ((asks: true) => void) | undefined;
  #takeAnswer: ((answer: Requests) => void) | undefined;

  constructor() {
    Reflect.defineProperty(window, REQUESTS_GLOBAL, { value: this });
  }

  /** Joins the question that is out, if there is one. */
  ask(): Promise<Requests> {
    this.asking ??= new Promise<Requests>((resolve) => {
      this.#takeAnswer = resolve;
      this.#sendQuestion();
    }).then((answer) => {
      this.answered.emit(answer);
      this.asking = undefined;
      return answer;
    });
    return this.asking;
  }

  /** Node's first call has no answer. One more such call, as after a `pushState`, is turned away. */
  poll(answer?: Requests): Promise<true> | false {
    if (answer ? !this.#takeAnswer : this.#polled) return false;
    this.#polled = true;
    if (answer) {
      // A copy, which has no `then` that the game has added to ordinary objects.
      this.#takeAnswer?.({ ...answer });
      this.#takeAnswer = undefined;
    }
    return new Promise((resolve) => {
      this.#endPoll = resolve;
      this.#sendQuestion();
    });
  }

  #sendQuestion(): void {
    if (!this.#takeAnswer) return;
    this.#endPoll?.(true);
    this.#endPoll = undefined;
  }
}
