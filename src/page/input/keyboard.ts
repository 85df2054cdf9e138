import type { Key } from "../../protocol/input/keys.ts";
import type { Runtime } from "../runtime.ts";
import { focusedElement } from "../scene/stage-dom.ts";
import { activateOnSpace, actOnKey, typeCharacter } from "./controls.ts";
import { BUBBLING, emit } from "./emit.ts";

export type Modifiers = Record<"shiftKey" | "ctrlKey" | "altKey" | "metaKey", boolean>;

/** Turns keys going down and up into the events and default actions of a real keyboard. */
export class Keyboard {
  readonly #runtime: Runtime;
  /** `on` is the element that took the key, unless a listener prevented that. */
  readonly #held = new Map<string, { key: Key; on?: Element }>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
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

  /** A key that is down already repeats. */
  down(key: Key): void {
    const runtime = this.#runtime;
    const repeat = this.#held.has(idOf(key));
    const held: { key: Key; on?: Element } = { key };
    this.#held.set(idOf(key), held);
    const init = { ...this.#initOf(key), repeat };
    if (!this.#send("keydown", init)) return;
    held.on = focusedElement(runtime);
    const isShortcut = init.ctrlKey || init.metaKey || init.altKey;
    const character = [...init.key].length === 1 && !isShortcut ? init.key : undefined;
    const charCode = init.key === "Enter" ? 13 : character?.codePointAt(0);
    if (charCode && !this.#send("keypress", { ...init, keyCode: charCode, charCode })) return;
    if (character) typeCharacter(runtime, character);
    else actOnKey(runtime, init.key, init);
  }

  up(key: Key): void {
    const pressedOn = this.#held.get(idOf(key))?.on;
    const allowed = this.#lift(key);
    if (allowed && key.code === "Space" && pressedOn === focusedElement(this.#runtime)) {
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
      ...modifiers,
      key: modifiers.shiftKey ? shifted : key,
      code,
      keyCode,
      location,
    };
  }

  #send(type: string, init: KeyboardEventInit): boolean {
    const event = new KeyboardEvent(type, { ...init, which: init.keyCode });
    return emit(this.#runtime, focusedElement(this.#runtime), event);
  }
}

function idOf({ code, key }: Key): string {
  return code || key;
}
