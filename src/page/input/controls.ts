import { CommandError } from "../../protocol/command-error.ts";
import type { ControlChange } from "../../protocol/input/page-events.ts";
import { quote } from "../../util/text.ts";
import type { InputPage } from "./input-page.ts";

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const TYPED_TYPES = /^(text|search|url|tel|email|password|textarea)$/;
/** A script's click does to these all that a person's does. */
const CLICKED_TYPES = /^(button|submit|reset|image|checkbox|radio|file)$/;

/** Whether the browser lets a person change its value in ways that no simulated device can. */
export function isControl(target: unknown): target is Control {
  if (target instanceof HTMLInputElement) return !CLICKED_TYPES.test(target.type);
  return target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement;
}

/** Whether it holds plain text. The browser sends its `change` by itself, as it loses the focus. */
export function isTyped({ type }: Control): boolean {
  return TYPED_TYPES.test(type);
}

export function valueOfControl(control: Control): string | number[] {
  if (!(control instanceof HTMLSelectElement)) return control.value;
  return [...control.selectedOptions].map(({ index }) => index);
}

export function selectionOf(control: Control): number[] | undefined {
  if (control instanceof HTMLSelectElement || control.selectionStart === null) return undefined;
  return [control.selectionStart, control.selectionEnd ?? control.selectionStart];
}

/** Makes a timeline's changes to controls. */
export class Controls {
  readonly #page: InputPage;
  #editing = false;

  /** Make it before the game's code runs, so that it hears of its own edits first. */
  constructor(page: InputPage) {
    this.#page = page;
    const stopOwn = (event: Event): void => {
      if (this.#editing) event.stopImmediatePropagation();
    };
    window.addEventListener("input", stopOwn, { capture: true });
  }

  /** What is as it should be is left alone, so that a person's drag or composition goes on. */
  change(element: Element, change: ControlChange): void {
    const { focus, value, selection } = change;
    if (!isControl(element)) {
      const message = `${quote(change.element)} is no text field, slider or select. Use a click for a button or a checkbox.`;
      throw new CommandError("invalid_timeline", message);
    }
    // A slider moves before it gets the focus, and a text field needs the focus to be edited.
    if (focus && isTyped(element)) element.focus({ preventScroll: true });
    if (value !== undefined && `${value}` !== `${valueOfControl(element)}`)
      this.#setValue(element, value);
    if (focus) element.focus({ preventScroll: true });
    const present = selectionOf(element);
    if (selection && present && `${selection}` !== `${present}`)
      (element as HTMLInputElement).setSelectionRange(selection[0] ?? 0, selection[1] ?? 0);
    for (const type of change.events ?? (value === undefined ? [] : ["input", "change"])) {
      const EventType = type === "input" && isTyped(element) ? InputEvent : Event;
      const init = { bubbles: true, composed: type === "input" };
      this.#page.dispatch(element, new EventType(type, init));
    }
  }

  #setValue(control: Control, value: string | number[]): void {
    if (control instanceof HTMLSelectElement && Array.isArray(value)) {
      for (const option of control.options) option.selected = value.includes(option.index);
    } else if (isTyped(control) && this.#page.focused() === control) {
      // An edit, unlike an assignment, leads to a `change` when the field is left.
      this.#editing = true;
      document.execCommand("selectAll");
      document.execCommand(value === "" ? "delete" : "insertText", false, `${value}`);
      this.#editing = false;
    } else {
      // React puts a setter on the element, and sends no `onChange` for a value that came through it.
      Reflect.set(Object.getPrototypeOf(control), "value", value, control);
    }
  }
}
