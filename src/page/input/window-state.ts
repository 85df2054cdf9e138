import type { WindowStateName } from "../../protocol/input/actions.ts";
import type { Frames } from "../clock/frames.ts";
import { afterGetter, around } from "../platform/patch.ts";
import type { InputPage } from "./input-page.ts";

/** Whether the game's tab seems hidden or without focus. The real tab stays as it is. */
export class WindowState {
  readonly #page: InputPage;
  readonly #frames: Frames;
  #hidden = false;
  #blurred = false;
  #patched = false;
  #hidesReal: boolean;

  /** With `hidesReal`, the game sees nothing of the real tab's state until the page is being left. */
  constructor(page: InputPage, frames: Frames, hidesReal: boolean) {
    this.#page = page;
    this.#frames = frames;
    this.#hidesReal = hidesReal;
    if (!hidesReal) return;
    this.#patch();
    window.addEventListener("pagehide", () => {
      this.#hidesReal = false;
    });
    window.addEventListener("pageshow", () => {
      this.#hidesReal = true;
    });
  }

  get hidesReal(): boolean {
    return this.#hidesReal;
  }

  get name(): WindowStateName {
    return this.#hidden ? "hidden" : this.#blurred ? "blurred" : "focused";
  }

  /** A hidden tab has no focus, and one that comes back gets it again. */
  become(state: WindowStateName): void {
    if (!this.#patched) this.#patch();
    if (state !== "hidden") this.#setHidden(false);
    this.#setBlurred(state === "hidden" || state === "blurred");
    if (state === "hidden") this.#setHidden(true);
  }

  #setHidden(hidden: boolean): void {
    if (hidden === this.#hidden) return;
    this.#hidden = hidden;
    this.#frames.suspended = hidden;
    for (const type of ["visibilitychange", "webkitvisibilitychange"])
      this.#page.dispatch(document, new Event(type, { bubbles: true }));
  }

  #setBlurred(blurred: boolean): void {
    if (blurred === this.#blurred) return;
    this.#blurred = blurred;
    const [type, bubbling] = blurred ? ["blur", "focusout"] : ["focus", "focusin"];
    const element = this.#page.focused();
    if (!blurred) this.#page.dispatch(window, new Event(type));
    if (element !== document.body && element !== document.documentElement) {
      this.#page.dispatch(element, new FocusEvent(type, { composed: true }));
      this.#page.dispatch(element, new FocusEvent(bubbling, { bubbles: true, composed: true }));
    }
    if (blurred) this.#page.dispatch(window, new Event(type));
  }

  #patch(): void {
    this.#patched = true;
    const { prototype } = Document;
    for (const name of ["hidden", "webkitHidden"])
      afterGetter(prototype, name, (real) => this.#hidden || (real && !this.#hidesReal));
    for (const name of ["visibilityState", "webkitVisibilityState"])
      afterGetter(prototype, name, (real) =>
        this.#hidden ? "hidden" : this.#hidesReal ? "visible" : real,
      );
    around(prototype, "hasFocus", (call) => (call() || this.#hidesReal) && !this.#blurred);
  }
}
