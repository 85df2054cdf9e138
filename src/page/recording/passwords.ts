import type { RecordedInput } from "../../protocol/recording.ts";
import { SecretFields } from "../input/secret-fields.ts";

/** Knows which input went into a password field, and what the field held after it. */
export class Passwords {
  readonly #fields = new SecretFields();
  /** A key may come up after the focus has moved on. */
  readonly #keysDown = new Set<string>();
  readonly #focused: () => Element | null;

  constructor(focused: () => Element | null, typed: (text: string) => void) {
    this.#focused = focused;
    const note = (event: Event): void => {
      const [field] = event.composedPath() as [HTMLInputElement];
      if (this.#fields.has(field) && field.value !== "") typed(field.value);
    };
    for (const type of ["focusin", "input"]) window.addEventListener(type, note, true);
  }

  /** Call it just before the input is delivered. */
  takes(input: RecordedInput): boolean {
    const [key, action] = [input.keyboard?.code ?? input.key, (input.keyboard ?? input).action];
    if (key === undefined) return false;
    const wasSecret = action === "up" && this.#keysDown.delete(key);
    const isSecret = wasSecret || this.#fields.has(this.#focused());
    if (isSecret && action === "down") this.#keysDown.add(key);
    return isSecret;
  }
}
