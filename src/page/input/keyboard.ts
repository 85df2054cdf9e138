import type { Key } from "../../protocol/input/keys.ts";
import { activateOnSpace, actOnKey, type Modifiers } from "./default-actions.ts";
import { BUBBLING, type InputPage, sourceOf } from "./input-page.ts";
import { edit } from "./text-editing.ts";

/** Turns keys going down and up into the events and default actions of a real keyboard. */
export class Keyboard {
  readonly #page: InputPage;
  /** `on` is the element that took the key, unless a listener prevented that. */
  readonly #held = new Map<string, { key: Key; on?: Element }>();

  constructor(page: InputPage) {
    this.#page = page;
  }

  get isHeld(): boolean {
    return this.#held.size > 0;
  }

  modifiers(): Modifiers {
    const holds = (name: string): boolean =>
      this.#held.has(`${name}Left`) || this.#held.has(`${name}Right`);
    return {
      shiftKey: holds("Shift"),
      ctrlKey: holds("Control"),
      altKey: holds("Alt"),
      metaKey: holds("Meta"),
    };
  }

  /** A key that is down already repeats. False if a listener prevented its `keydown`. */
  down(key: Key, hasDefault = true): boolean {
    const repeat = this.#held.has(idOf(key));
    const held: { key: Key; on?: Element } = { key };
    this.#held.set(idOf(key), held);
    const init = { ...this.#initOf(key), repeat };
    if (!this.#send("keydown", init)) return false;
    if (hasDefault) {
      held.on = this.#page.focused();
      this.#act(init);
    }
    return true;
  }

  #act(init: KeyboardEventInit & Modifiers & { key: string }): void {
    const isShortcut = init.ctrlKey || init.metaKey || init.altKey;
    if (isShortcut && init.key === "Enter") return;
    const character = [...init.key].length === 1 && !isShortcut ? init.key : undefined;
    const charCode = init.key === "Enter" ? 13 : character?.codePointAt(0);
    if (charCode && !this.#send("keypress", { ...init, keyCode: charCode, charCode })) return;
    if (character) edit(this.#page, "insertText", character);
    else actOnKey(this.#page, init.key, init);
  }

  up(key: Key): void {
    const pressedOn = this.#held.get(idOf(key))?.on;
    const allowed = this.#lift(key);
    if (allowed && key.code === "Space" && pressedOn === this.#page.focused()) {
      activateOnSpace(pressedOn);
    }
  }

  /** Lifts every key, last first, and activates nothing. */
  release(): void {
    for (const { key } of [...this.#held.values()].reverse()) this.#lift(key);
  }

  #lift(key: Key): boolean {
    this.#held.delete(idOf(key));
    return this.#send("keyup", this.#initOf(key));
  }

  #initOf({
    code,
    key,
    shifted,
    keyCode,
    location,
  }: Key): KeyboardEventInit & Modifiers & { key: string } {
    const modifiers = this.modifiers();
    return {
      ...BUBBLING,
      ...sourceOf(false),
      ...modifiers,
      view: window,
      key: modifiers.shiftKey ? shifted : key,
      code,
      keyCode,
      location,
    };
  }

  #send(type: string, init: KeyboardEventInit): boolean {
    const event = new KeyboardEvent(type, { ...init, which: init.keyCode });
    return this.#page.dispatch(this.#page.focused(), event);
  }
}

export function idOf({ code, key }: Pick<Key, "code" | "key">): string {
  return code || key;
}
