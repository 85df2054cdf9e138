import type { Point } from "../../../protocol/input/actions.ts";
import { type Key, keyOfCode } from "../../../protocol/input/keys.ts";
import type { PhysicalKey } from "../../../protocol/input/page-events.ts";
import { IGNORE_ATTRIBUTE, KEY_OFFER_EVENT } from "../../../protocol/page-names.ts";
import { type Control, isControl, isTyped } from "../controls.ts";
import type { Devices } from "../devices.ts";
import { idOf } from "../keyboard.ts";
import { isField } from "../text-editing.ts";
import type { PersonControls } from "./controls.ts";
import { type Inbox, isOutsideGame } from "./inbox.ts";
import type { PersonScrolling } from "./scrolling.ts";

type KeyFields = Omit<PhysicalKey, "action">;

const MODIFIERS = {
  Shift: "shiftKey",
  Control: "ctrlKey",
  Alt: "altKey",
  Meta: "metaKey",
} as const;
/** These leave a control, so they are the simulated keyboard's in any of them. */
const LEAVING_KEYS = /^(Tab|Escape)$/;
/** All that the simulated keyboard does in a text field, besides typing. */
const EDITING_KEYS = /^(.|Enter|Backspace|Delete|ArrowLeft|ArrowRight|Home|End)$/u;
const BROWSER_KEYS = /^(F\d+|Browser.*|Media.*|Audio.*|Launch.*|PrintScreen|ContextMenu)$/;
const LINE = 40;

interface KeysParts {
  inbox: Inbox;
  devices: Devices;
  controls: PersonControls;
  scrolling: PersonScrolling;
  isFollowing(): boolean;
}

/**
 * A person's keys. The game can prevent a key only a frame later, when the browser has long acted.
 * So the browser's action is prevented at once, and the simulated keyboard stands in for it. Only a
 * shortcut, and an edit that the simulated keyboard cannot make, are left to the browser.
 */
export class PersonKeys {
  readonly #parts: KeysParts;
  readonly #held = new Map<string, KeyFields>();
  /** The shortcuts that the game prevented when they were last pressed. */
  readonly #claimed = new Set<string>();

  constructor(parts: KeysParts) {
    this.#parts = parts;
    const { inbox, controls } = parts;
    inbox.listen<KeyboardEvent>(["keydown"], (event, target) => {
      if (isOutsideGame(target) || isWantedOutsideGame(event)) return;
      const leaves = LEAVING_KEYS.test(event.key) || event.key === "Enter";
      if (!leaves && controls.isSecret(target)) return;
      event.stopImmediatePropagation();
      this.#down(event, target);
    });
    inbox.listen<KeyboardEvent>(["keypress", "keyup"], (event, target) => {
      const isHeld = this.#held.has(idOf(event));
      if (!isHeld && controls.isSecret(target)) return;
      event.stopImmediatePropagation();
      if (!isHeld || event.type !== "keyup") return;
      if (event.code === "Space") event.preventDefault();
      this.#up(fieldsOf(event), event.shiftKey);
      // macOS tells of no key that goes up while Command is down.
      if (event.key === "Meta") this.release((key) => !(key in MODIFIERS));
    });
  }

  /** A modifier can go down or up while another window has the keyboard. */
  matchModifiers(event: KeyboardEvent | MouseEvent, except?: string): void {
    for (const [name, flag] of Object.entries(MODIFIERS)) {
      if (name === except) continue;
      if (!event[flag]) this.release((key) => key === name);
      else if (!this.#holds(name)) {
        const { code, keyCode, location } = keyOfCode(`${name}Left`) as Key;
        this.#press({ code, key: name, keyCode, location });
      }
    }
  }

  release(which: (key: string) => boolean = () => true): void {
    for (const held of this.#held.values())
      if (which(held.key)) this.#up(held, this.#holds("Shift"));
  }

  #holds(name: string): boolean {
    return [...this.#held.values()].some(({ key }) => key === name);
  }

  #down(event: KeyboardEvent, target: Element | undefined): void {
    const { controls, scrolling } = this.#parts;
    const { key, ctrlKey, altKey, metaKey, shiftKey } = event;
    // It may be the start of a shortcut of the editor's. If a key for the game follows, that brings it.
    if (key in MODIFIERS && this.#parts.isFollowing()) return;
    this.matchModifiers(event, key);
    const isChord = ctrlKey || altKey || metaKey;
    const isNative = isControl(target) && (isChord || !isSimulatedIn(target, event));
    const isShortcut = isChord || BROWSER_KEYS.test(key);
    const chord = [event.code, ctrlKey, altKey, metaKey, shiftKey].join();
    if (isNative) controls.touched(target);
    else if (!isShortcut || this.#claimed.has(chord)) event.preventDefault();
    const fields = { ...fieldsOf(event), ...(isNative && { default: false }) };
    this.#press(fields, (isAllowed) => {
      if (isShortcut) this.#claimed[isAllowed ? "delete" : "add"](chord);
      else if (isAllowed && target && !isNative && !isField(target))
        scrolling.scrollFrom(target, scrollOf(key, shiftKey, target));
    });
  }

  #press(fields: KeyFields, then?: (isAllowed: boolean) => void): void {
    this.#held.set(idOf(fields), fields);
    const shifted = this.#holds("Shift");
    this.#parts.inbox.add(() => {
      const isAllowed = this.#send({ action: "down", ...fields }, shifted);
      then?.(isAllowed);
    });
  }

  #up({ code, key, keyCode, location }: KeyFields, shifted: boolean): void {
    this.#held.delete(idOf({ code, key }));
    this.#parts.inbox.add(() =>
      this.#send({ action: "up", code, key, keyCode, location }, shifted),
    );
  }

  /** A key that is as on a US keyboard is recorded by its name alone. */
  #send(given: PhysicalKey, shifted: boolean): boolean {
    const { devices } = this.#parts;
    const known = keyOfCode(given.code);
    const isPlain =
      known?.[shifted ? "shifted" : "key"] === given.key &&
      known.keyCode === given.keyCode &&
      given.default !== false;
    return isPlain ? devices.key(given.action, known) : devices.physicalKey(given);
  }
}

function fieldsOf({ code, key, keyCode, location }: KeyboardEvent): KeyFields {
  return { code, key, keyCode, location };
}

function isSimulatedIn(control: Control, event: KeyboardEvent): boolean {
  const { key, isComposing, keyCode } = event;
  // An input method has the key.
  if (isComposing || keyCode === 229) return false;
  if (LEAVING_KEYS.test(key) || key in MODIFIERS) return true;
  if (isTyped(control)) return EDITING_KEYS.test(key);
  return key === "Enter" && control instanceof HTMLInputElement;
}

function isWantedOutsideGame(detail: KeyboardEvent): boolean {
  return [...document.querySelectorAll(`[${IGNORE_ATTRIBUTE}]`)].some(
    (host) => !host.dispatchEvent(new CustomEvent(KEY_OFFER_EVENT, { detail, cancelable: true })),
  );
}

/** How far the browser would scroll for a key. */
function scrollOf(key: string, shiftKey: boolean, target: Element): Point {
  const page = Math.round(innerHeight * 0.875);
  const far = document.documentElement.scrollHeight;
  const space = target.matches("button, input, summary") ? 0 : shiftKey ? -page : page;
  const across: Record<string, number> = { ArrowLeft: -LINE, ArrowRight: LINE };
  const down: Record<string, number> = {
    ...{ ArrowUp: -LINE, ArrowDown: LINE, PageUp: -page, PageDown: page },
    ...{ Home: -far, End: far, " ": space },
  };
  return { x: across[key] ?? 0, y: down[key] ?? 0 };
}
