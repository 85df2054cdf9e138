/**
 * Lets questions share their work, such as the walk of the scene, for as long as the scene cannot
 * change. The game can change it at any time and says nothing, so nothing is kept any longer.
 */
export class Snapshot {
  #answers: Map<string, Map<unknown, unknown>> | undefined;

  /** `work` must only read the scene. */
  during<Result>(work: () => Result): Result {
    if (this.#answers) return work();
    this.#answers = new Map();
    try {
      return work();
    } finally {
      this.#answers = undefined;
    }
  }

  /** The answer, if it has been worked out already. */
  known<Answer>(question: string, subject: unknown): Answer | undefined {
    return this.#answers?.get(question)?.get(subject) as Answer | undefined;
  }

  /** Inside `during`, each `question` about each `subject` is worked out once. Outside, every time. */
  once<Answer>(question: string, subject: unknown, answer: () => Answer): Answer {
    if (!this.#answers) return answer();
    const answers = this.#answers.get(question) ?? new Map<unknown, unknown>();
    this.#answers.set(question, answers);
    if (!answers.has(subject)) answers.set(subject, answer());
    return answers.get(subject) as Answer;
  }
}
