import { BUBBLING, type InputPage } from "./input-page.ts";

const COMMANDS = {
  insertText: "insertText",
  insertLineBreak: "insertLineBreak",
  insertParagraph: "insertParagraph",
  deleteContentBackward: "delete",
  deleteContentForward: "forwardDelete",
} as const;

/** For each field with edits that no `change` has announced, its value before them. */
const committedValues = new WeakMap<Element, string>();

export function isField(element: Element): boolean {
  return element.matches(":read-write");
}

/** Edits the focused field. `execCommand` keeps the caret, `maxlength` and `input` as typing does. */
export function edit(page: InputPage, inputType: keyof typeof COMMANDS, data?: string): void {
  const field = page.focused();
  if (!isField(field) || !sendBeforeInput(page, field, inputType, data)) return;
  if (inputType.startsWith("insert") && !sendTextInput(page, field, data ?? "\n")) return;
  if (field instanceof HTMLInputElement && !committedValues.has(field)) {
    committedValues.set(field, field.value);
    field.addEventListener("blur", () => committedValues.delete(field), { once: true });
  }
  document.execCommand(COMMANDS[inputType], false, data);
}

/** What Enter does in a one-line field before its form is submitted. False if that was prevented. */
export function commit(page: InputPage, field: HTMLInputElement): boolean {
  if (!sendBeforeInput(page, field, "insertLineBreak")) return false;
  const { value } = field;
  const before = committedValues.get(field) ?? value;
  committedValues.delete(field);
  if (before === value) return true;
  // The browser does not know of this `change`, and would send its own when the field loses focus.
  const dropRepeat = (event: Event): void => {
    if (event.isTrusted && event.target === field && field.value === value)
      event.stopImmediatePropagation();
  };
  const root = field.getRootNode() === document ? window : field.getRootNode();
  root.addEventListener("change", dropRepeat, true);
  field.addEventListener("blur", () => root.removeEventListener("change", dropRepeat, true), {
    once: true,
  });
  page.dispatch(field, new Event("change", { bubbles: true }));
  return true;
}

function sendBeforeInput(
  page: InputPage,
  field: Element,
  inputType: string,
  data?: string,
): boolean {
  return page.dispatch(field, new InputEvent("beforeinput", { ...BUBBLING, inputType, data }));
}

/** React's `onBeforeInput` listens for this older event, whose class has no constructor. */
function sendTextInput(page: InputPage, field: Element, data: string): boolean {
  const event = new UIEvent("textInput", { ...BUBBLING, view: window });
  return page.dispatch(field, event, { data });
}
