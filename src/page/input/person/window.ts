import { type Key, keyOfCode } from "../../../protocol/input/keys.ts";
import type { Clock } from "../../clock/clock.ts";
import { isTabHidden } from "../../platform/natives.ts";
import type { Devices } from "../devices.ts";
import { type Inbox, isOutsideGame } from "./inbox.ts";
import type { PersonKeys } from "./keys.ts";

// Saved before they are patched to show the game its simulated window and lock.
const { hasFocus, exitPointerLock } = Document.prototype;
const { requestPointerLock } = Element.prototype;
const lockedElement = Object.getOwnPropertyDescriptor(
  Document.prototype,
  "pointerLockElement",
)?.get;

interface WindowParts {
  clock: Clock;
  inbox: Inbox;
  devices: Devices;
  keys: PersonKeys;
  isFollowing(): boolean;
}

/** What a person does to the window: leaves it, hides it, resizes it, or takes the pointer back. */
export class PersonWindow {
  readonly #parts: WindowParts;
  #resized = false;
  /** Set from the window's `focus` until the browser has told the focused element too. */
  #refocusing = false;
  /** The element for which the browser's lock was last asked. */
  #asked: Element | undefined;

  constructor(parts: WindowParts) {
    this.#parts = parts;
    const { inbox, devices, clock } = parts;
    inbox.listen(["blur", "focus", "focusin", "focusout"], (event, target) => {
      if (event.target === window) this.#takeFocus(event);
      else if ((this.#refocusing || !hasFocus.call(document)) && !isOutsideGame(target))
        event.stopImmediatePropagation();
    });
    inbox.listen(["visibilitychange", "webkitvisibilitychange"], (event) => {
      // No frame follows a page's last moments, in which a game saves.
      if (!devices.windowState.hidesReal) return;
      event.stopImmediatePropagation();
      this.#become(isTabHidden() ? "hidden" : hasFocus.call(document) ? "focused" : "blurred");
    });
    // A screenshot can raise one though nothing has changed.
    let size = sizeText();
    inbox.listen(["resize"], (event) => {
      event.stopImmediatePropagation();
      this.#resized ||= size !== sizeText() && !parts.isFollowing();
      size = sizeText();
    });
    // Only a timeline's own gets this far.
    window.addEventListener("resize", () => {
      size = sizeText();
    });
    inbox.listen(["pointerlockchange", "pointerlockerror"], (event) => {
      event.stopImmediatePropagation();
      if (event.type === "pointerlockchange" && !lockedElement?.call(document)) this.#lockLost();
    });
    inbox.listen(["fullscreenchange"], () =>
      clock.report("input", "a replay does not enter or leave full screen"),
    );
    clock.frames.ended.on(() => this.#matchLock());
    clock.stateChanged.on(() => this.#matchLock());
  }

  /** True if there was a resize. In a replay one takes a while, so no other input shares its frame. */
  deliverResize(): boolean {
    if (!this.#resized || innerWidth < 1 || innerHeight < 1) return false;
    this.#resized = false;
    this.#parts.devices.resize({ width: innerWidth, height: innerHeight });
    return true;
  }

  #takeFocus(event: Event): void {
    event.stopImmediatePropagation();
    if (event.type === "focus") {
      this.#refocusing = true;
      setTimeout(() => {
        this.#refocusing = false;
      });
    }
    if (!isTabHidden()) this.#become(event.type === "focus" ? "focused" : "blurred");
  }

  #become(state: "hidden" | "blurred" | "focused"): void {
    const { inbox, devices, keys, isFollowing } = this.#parts;
    if (isFollowing()) return;
    // The browser will not tell of these keys going up.
    if (state !== "focused") keys.release();
    inbox.add(() => devices.windowState.name === state || devices.window(state), "window");
  }

  /** The browser has kept the press of Escape for itself. */
  #lockLost(): void {
    const { inbox, devices } = this.#parts;
    if (!this.#asked) return;
    inbox.add(() => {
      if (devices.isPointerLocked) devices.key("down", keyOfCode("Escape") as Key);
    });
  }

  /** The game's lock is simulated, so that it comes on the same frame in a replay. The real one follows it. */
  #matchLock(): void {
    const { clock, devices, isFollowing } = this.#parts;
    const isPlayed = !clock.paused && !clock.stepping;
    const wanted = isPlayed && !isFollowing() ? devices.lockedElement : undefined;
    if (wanted === this.#asked) return;
    this.#asked = wanted;
    if (wanted) Promise.resolve(requestPointerLock.call(wanted)).catch(() => {});
    else exitPointerLock.call(document);
  }
}

function sizeText(): string {
  return `${innerWidth}x${innerHeight}`;
}
