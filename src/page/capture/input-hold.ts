const HELD_EVENTS = [
  ...["keydown", "keyup", "keypress", "click", "dblclick", "contextmenu"],
  ...["down", "up", "move", "over", "out"].flatMap((end) => [`pointer${end}`, `mouse${end}`]),
  ...["touchstart", "touchmove", "touchend"],
];

/** Keeps input from the game while it is held still, and then delivers it in order. */
export class InputHold {
  #holds = 0;
  #heldViewport: string | undefined;
  readonly #held: { target: EventTarget; event: Event }[] = [];

  /** Listens from the start, so that it comes before any of the game's listeners. */
  constructor() {
    for (const type of HELD_EVENTS) {
      window.addEventListener(type, (event) => this.#intercept(event), { capture: true });
    }
    // A screenshot beyond the viewport raises a resize though nothing has changed.
    window.addEventListener("resize", (event) => {
      if (event.isTrusted && this.#heldViewport === viewport()) event.stopImmediatePropagation();
      else if (this.#holds > 0) this.#intercept(event);
      else this.#heldViewport = undefined;
    });
  }

  hold(): () => void {
    this.#holds++;
    this.#heldViewport = viewport();
    // Only for now: while a target has a listener for "wheel", its "mousewheel" listeners never fire.
    const holdWheel = (event: Event): void => this.#intercept(event);
    window.addEventListener("wheel", holdWheel, { capture: true });
    return () => {
      window.removeEventListener("wheel", holdWheel, { capture: true });
      if (--this.#holds > 0) return;
      for (const { target, event } of this.#held.splice(0)) target.dispatchEvent(event);
    };
  }

  #intercept(event: Event): void {
    if (this.#holds === 0) return;
    event.stopImmediatePropagation();
    // Only a click has a default action when a script dispatches it, and that must happen once.
    if (event.type === "click") event.preventDefault();
    const EventType = event.constructor as typeof Event;
    const [target = window] = event.composedPath();
    this.#held.push({ target, event: new EventType(event.type, event) });
  }
}

function viewport(): string {
  return `${innerWidth}x${innerHeight}@${devicePixelRatio}`;
}
