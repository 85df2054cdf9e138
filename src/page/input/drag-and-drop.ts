import type { InputPage } from "./input-page.ts";

/** The browser starts a drag once the mouse has moved this many pixels from a press. */
export const DRAG_DISTANCE = 4;

/** One HTML drag and drop, which the browser carries out only for a real mouse. */
export class DragAndDrop {
  readonly #page: InputPage;
  readonly #source: Element;
  readonly #mouse: () => MouseEventInit;
  readonly #dataTransfer = new DataTransfer();
  #over: Element | undefined;
  /** An element accepts a drop by preventing `dragover`. */
  #isAccepted = false;

  /** `mouse` gives the position and the modifiers as of now. */
  constructor(page: InputPage, source: Element, mouse: () => MouseEventInit) {
    this.#page = page;
    this.#source = source;
    this.#mouse = mouse;
    // Outside a real drag the browser ignores writes to these two.
    for (const [name, value] of Object.entries({ effectAllowed: "all", dropEffect: "none" }))
      Object.defineProperty(this.#dataTransfer, name, { value, writable: true });
  }

  /** False if the page refuses the drag. `pressedAt` is where the press was, in the viewport. */
  start(pressedAt: MouseEventInit): boolean {
    return this.#send("dragstart", this.#source, pressedAt);
  }

  moveOver(element: Element): void {
    const before = this.#over;
    this.#send("drag", this.#source);
    if (element !== before) {
      this.#over = element;
      this.#send("dragenter", element, { relatedTarget: before });
      if (before) this.#send("dragleave", before, { relatedTarget: element, cancelable: false });
    }
    const { effectAllowed } = this.#dataTransfer;
    this.#dataTransfer.dropEffect = /^(copy|link)/.test(effectAllowed)
      ? (effectAllowed.slice(0, 4) as "copy" | "link")
      : "move";
    this.#isAccepted = !this.#send("dragover", element);
  }

  end(mayDrop: boolean): void {
    const drops = mayDrop && this.#isAccepted && this.#dataTransfer.dropEffect !== "none";
    if (!drops) this.#dataTransfer.dropEffect = "none";
    if (this.#over) this.#send(drops ? "drop" : "dragleave", this.#over, { cancelable: drops });
    this.#send("dragend", this.#source, { cancelable: false });
  }

  #send(type: string, target: Element, init?: MouseEventInit): boolean {
    const event = new DragEvent(type, { ...this.#mouse(), ...init });
    return this.#page.dispatch(target, event, { dataTransfer: this.#dataTransfer });
  }
}
