/** The ends of gestures are not here: a drag that began in the game must end there. */
const PRIVATE_EVENTS = [
  ...["pointerdown", "mousedown", "touchstart", "click", "dblclick", "auxclick", "contextmenu"],
  ...["wheel", "beforeinput", "input", "copy", "cut", "paste", "selectstart", "focusin"],
];

/**
 * Keeps what is done in the editor from the game. It must be called before the game's code runs,
 * so that it comes before even those listeners that capture on the window.
 */
export function isolate(root: ShadowRoot, onShortcut: () => void): void {
  const pressedHere = new Set<string>();
  const intercept = (event: KeyboardEvent): void => {
    const { type, code } = event;
    const [target] = event.composedPath();
    const isShortcut =
      type === "keydown" && event.isTrusted && event.ctrlKey && code === "Backquote";
    const inside = target instanceof Node && root.contains(target);
    // A key's release belongs to whoever saw it go down, wherever the focus has gone since.
    if (type === "keyup" ? !pressedHere.delete(code) : !(inside || isShortcut)) return;
    event.stopImmediatePropagation();
    if (type !== "keydown") return;
    if (!event.repeat) pressedHere.add(code);
    if (isShortcut) onShortcut();
    if (isShortcut || !target?.dispatchEvent(privateCopyOf(event))) event.preventDefault();
  };
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    window.addEventListener(type, intercept, { capture: true });
  }
  window.addEventListener("blur", () => pressedHere.clear());
  for (const type of PRIVATE_EVENTS) {
    root.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  }
  // A game that prevents a press's default would otherwise never get the keyboard back.
  window.addEventListener(
    "pointerdown",
    (event) => event.isTrusted && event.target !== root.host && releaseFocus(root),
    { capture: true },
  );
}

export function releaseFocus(root: Node): void {
  ((root as ShadowRoot).activeElement as HTMLElement | null)?.blur();
}

/** Not composed, so it never leaves the shadow root. */
function privateCopyOf(event: KeyboardEvent): KeyboardEvent {
  const { key, code, ctrlKey, metaKey, shiftKey, altKey, repeat, isComposing } = event;
  const keys = { key, code, ctrlKey, metaKey, shiftKey, altKey, repeat, isComposing };
  return new KeyboardEvent("keydown", { ...keys, bubbles: true, cancelable: true });
}
