import type { Runtime } from "../runtime.ts";
import { focusedElement, lineageOf } from "../scene/stage-dom.ts";
import { BUBBLING, emit } from "./emit.ts";
import type { Modifiers } from "./keyboard.ts";

// A browser gives a script's key and mouse events no default action, so these stand in for it.

const FOCUSABLE =
  ":is(a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]:not([contenteditable=false])):not(:disabled)";
const BUTTON =
  "button, summary, input:is([type=button], [type=submit], [type=reset], [type=image])";
const TOGGLE = "input:is([type=checkbox], [type=radio])";
const CARET_MOVES: Readonly<Record<string, [direction: string, unit: string]>> = {
  ArrowLeft: ["left", "character"],
  ArrowRight: ["right", "character"],
  Home: ["backward", "lineboundary"],
  End: ["forward", "lineboundary"],
};

/** What a mouse button going down does. A field that gains the focus has its caret at the end. */
export function focusOnPress(runtime: Runtime, pressed: Element): void {
  const before = focusedElement(runtime) as HTMLElement;
  const next = lineageOf(pressed).find((element) => element.matches(FOCUSABLE)) as
    | HTMLElement
    | undefined;
  if (next === before) return;
  if (!next) {
    before.blur();
    return;
  }
  next.focus({ preventScroll: true });
  if (isField(next)) getSelection()?.modify("move", "forward", "documentboundary");
}

export function isDisabled(element: Element): boolean {
  return element.closest(":is(button, input, select, textarea):disabled") !== null;
}

export function typeCharacter(runtime: Runtime, character: string): void {
  edit(runtime, "insertText", "insertText", character);
}

export function activateOnSpace(element: Element): void {
  if (element.matches(`${BUTTON}, ${TOGGLE}`)) (element as HTMLElement).click();
}

/** For a key that types no character. */
export function actOnKey(
  runtime: Runtime,
  key: string,
  { shiftKey, ctrlKey, metaKey }: Modifiers,
): void {
  const focused = focusedElement(runtime);
  const caretMove = CARET_MOVES[key];
  if (key === "Enter") enter(runtime, focused);
  else if (key === "Tab") moveFocus(runtime, focused, shiftKey ? -1 : 1);
  else if (key === "Escape") dismissDialog(runtime);
  else if (key === "Backspace") edit(runtime, "delete", "deleteContentBackward");
  else if (key === "Delete") edit(runtime, "forwardDelete", "deleteContentForward");
  else if (!isField(focused)) return;
  else if (caretMove) getSelection()?.modify(shiftKey ? "extend" : "move", ...caretMove);
  else if (key.toLowerCase() === "a" && (ctrlKey || metaKey)) document.execCommand("selectAll");
}

function isField(element: Element): boolean {
  return element.matches(":read-write");
}

/** `execCommand` keeps the caret, `maxlength` and the `input` and `change` events as typing does. */
function edit(runtime: Runtime, command: string, inputType: string, data?: string): void {
  const field = focusedElement(runtime);
  if (!isField(field)) return;
  if (emit(runtime, field, new InputEvent("beforeinput", { ...BUBBLING, inputType, data }))) {
    document.execCommand(command, false, data);
  }
}

function enter(runtime: Runtime, focused: Element): void {
  if (focused.matches(`${BUTTON}, a[href]`)) (focused as HTMLElement).click();
  else if (!(focused instanceof HTMLInputElement))
    edit(runtime, "insertLineBreak", "insertLineBreak");
  else {
    const submit = [...(focused.form?.elements ?? [])].find(
      (each) => "type" in each && each.type === "submit",
    );
    if (submit) (submit as HTMLElement).click();
    else focused.form?.requestSubmit();
  }
}

function moveFocus({ shadowRoots }: Runtime, focused: Element, step: number): void {
  const rank = ({ tabIndex }: HTMLElement): number => tabIndex || Number.MAX_SAFE_INTEGER;
  const modal = openModal();
  const stops = shadowRoots
    .trees()
    .flatMap((tree) => [...tree.querySelectorAll<HTMLElement>(FOCUSABLE)])
    .filter((stop) => stop.tabIndex >= 0 && stop.checkVisibility({ visibilityProperty: true }))
    .filter((stop) => !stop.closest("[inert]") && (!modal || lineageOf(stop).includes(modal)))
    .sort((a, b) => rank(a) - rank(b));
  const from = stops.indexOf(focused as HTMLElement);
  const next = stops.at(from < 0 ? Math.min(step, 0) : (from + step) % stops.length);
  next?.focus();
  if (next instanceof HTMLInputElement) next.select();
}

function openModal(): HTMLDialogElement | undefined {
  return [...document.querySelectorAll<HTMLDialogElement>("dialog:modal")].at(-1);
}

function dismissDialog(runtime: Runtime): void {
  const dialog = openModal();
  if (dialog && emit(runtime, dialog, new Event("cancel", { cancelable: true }))) dialog.close();
}
