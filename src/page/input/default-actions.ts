// A browser gives a script's key and mouse events no default action, so these stand in for it.

import { lineageOf } from "../scene/stage-dom.ts";
import type { InputPage } from "./input-page.ts";
import { commit, edit, isField } from "./text-editing.ts";

export type Modifiers = Record<"shiftKey" | "ctrlKey" | "altKey" | "metaKey", boolean>;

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
export function focusOnPress(page: InputPage, pressed: Element): void {
  const before = page.focused() as HTMLElement;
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

export function activateOnSpace(element: Element): void {
  if (element.matches(`${BUTTON}, ${TOGGLE}`)) (element as HTMLElement).click();
}

/** For a key that types no character. */
export function actOnKey(
  page: InputPage,
  key: string,
  { shiftKey, ctrlKey, metaKey }: Modifiers,
): void {
  const focused = page.focused();
  const caretMove = CARET_MOVES[key];
  if (key === "Enter") enter(page, focused, shiftKey);
  else if (key === "Tab") moveFocus(page, focused, shiftKey ? -1 : 1);
  else if (key === "Escape") dismissDialog(page);
  else if (key === "Backspace") edit(page, "deleteContentBackward");
  else if (key === "Delete") edit(page, "deleteContentForward");
  else if (!isField(focused)) return;
  else if (caretMove) getSelection()?.modify(shiftKey ? "extend" : "move", ...caretMove);
  else if (key.toLowerCase() === "a" && (ctrlKey || metaKey)) document.execCommand("selectAll");
}

function enter(page: InputPage, focused: Element, shiftKey: boolean): void {
  if (focused.matches(`${BUTTON}, a[href]`)) (focused as HTMLElement).click();
  else if (!(focused instanceof HTMLInputElement)) {
    edit(page, shiftKey || focused.matches("textarea") ? "insertLineBreak" : "insertParagraph");
  } else if (!isField(focused) || commit(page, focused)) {
    const submit = [...(focused.form?.elements ?? [])].find(
      (each) => "type" in each && each.type === "submit",
    );
    if (submit) (submit as HTMLElement).click();
    else focused.form?.requestSubmit();
  }
}

function moveFocus(page: InputPage, focused: Element, step: number): void {
  const rank = ({ tabIndex }: HTMLElement): number =>
    tabIndex > 0 ? tabIndex : Number.MAX_SAFE_INTEGER;
  const modal = openModal();
  const stops = page
    .queryAll<HTMLElement>(FOCUSABLE)
    .filter((stop) => isTabStop(stop) && stop.checkVisibility({ visibilityProperty: true }))
    .filter((stop) => !stop.closest("[inert]") && (!modal || lineageOf(stop).includes(modal)))
    .sort((a, b) => rank(a) - rank(b));
  const from = stops.indexOf(focused as HTMLElement);
  const next = stops.at(from < 0 ? Math.min(step, 0) : (from + step) % stops.length);
  next?.focus();
  if (next instanceof HTMLInputElement) next.select();
}

/** An editable element is one, though its `tabIndex` reads -1. */
function isTabStop(element: HTMLElement): boolean {
  return element.tabIndex >= 0 || (element.isContentEditable && !element.hasAttribute("tabindex"));
}

function openModal(): HTMLDialogElement | undefined {
  return [...document.querySelectorAll<HTMLDialogElement>("dialog:modal")].at(-1);
}

function dismissDialog(page: InputPage): void {
  const dialog = openModal();
  if (dialog && page.dispatch(dialog, new Event("cancel", { cancelable: true }))) dialog.close();
}
