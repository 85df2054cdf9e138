/**
 * An element as a scene object. Targets give this and not the element, so that a member path reads
 * a few plain facts, and the elements that a game's own objects hold stay what they were.
 */
export class DomNode {
  readonly #element: Element;
  readonly #readText: () => string;

  constructor(element: Element, readText: () => string) {
    this.#element = element;
    this.#readText = readText;
  }

  get element(): Element {
    return this.#element;
  }

  get text(): string {
    return this.#readText();
  }

  get tag(): string {
    return this.#element.localName;
  }

  get id(): string {
    return this.#element.id;
  }

  get className(): string {
    return this.#element.getAttribute("class") ?? "";
  }

  get dataset(): Record<string, string | undefined> {
    return { ...(this.#element as HTMLElement).dataset };
  }

  get value(): unknown {
    const { type, value } = this.#element as HTMLInputElement;
    return type === "password" ? undefined : value;
  }

  get checked(): boolean {
    return this.#element.matches(":checked, [aria-checked=true]");
  }

  get disabled(): boolean {
    return this.#element.closest(":disabled:not(fieldset)") !== null;
  }
}
