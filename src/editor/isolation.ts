import { KEY_OFFER_EVENT } from "../protocol/page-names.ts";

/** The ends of gestures are not here: a drag that began in the game must end there. */
const PRIVATE_EVENTS = [
  ...["pointerdown", "mousedown", "touchstart", "click", "dblclick", "auxclick", "contextmenu"],
  ...["wheel", "beforeinput", "input", "copy", "cut", "paste", "selectstart", "focusin"],
];

const POINTER_EVENTS = [
  ...["down", "up", "move", "over", "out"].flatMap((end) => [`pointer${end}`, `mouse${end}`]),
  ...["touchstart", "touchmove", "touchend", "click", "dblclick", "auxclick", "contextmenu"],
];

/** What a key does wherever the focus is. Undefined if it is no shortcut. */
export type Shortcuts = (event: KeyboardEvent) => (() => unknown) | undefined;

/**
 * Keeps what is done in the editor from the game. It must be called before the game's code runs,
 * so that it comes before even those listeners that capture on the window.
 */
export function isolate(root: ShadowRoot, shortcuts: Shortcuts): void {
  const pressedHere = new Set<string>();
  const intercept = (event: KeyboardEvent): void => {
    const { type, code } = event;
    const [target] = event.composedPath();
    const shortcut = type === "keydown" && event.isTrusted ? shortcuts(event) : undefined;
    const inside = target instanceof Node && root.contains(target);
    // A key's release belongs to whoever saw it go down, wherever the focus has gone since.
    if (type === "keyup" ? !pressedHere.delete(code) : !(inside || shortcut)) return;
    event.stopImmediatePropagation();
    if (type !== "keydown") return;
    if (!event.repeat) pressedHere.add(code);
    shortcut?.();
    if (shortcut || !target?.dispatchEvent(privateCopyOf(event))) event.preventDefault();
  };
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    window.addEventListener(type, intercept, { capture: true });
  }
  // On the paced clock the runtime hears each key first, and asks before it gives one to the game.
  root.host.addEventListener(KEY_OFFER_EVENT, (offer) => {
    if (shortcuts((offer as CustomEvent<KeyboardEvent>).detail)) offer.preventDefault();
  });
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

/** As `isolate`, for all that a pointer does on one element. Its own listeners get copies. */
export function shield(element: HTMLElement): void {
  const intercept = (event: Event): void => {
    if (element.hidden || event.composedPath()[0] !== element) return;
    event.stopImmediatePropagation();
    const { clientX, clientY } = event as MouseEvent;
    element.dispatchEvent(new MouseEvent(event.type, { clientX, clientY }));
  };
  for (const type of POINTER_EVENTS)
    window.addEventListener(type, intercept, { capture: true, passive: true });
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
