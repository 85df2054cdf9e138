import type { Point } from "../../protocol/input/actions.ts";
import { BUBBLING, sourceOf } from "./input-page.ts";
import { NO_BUTTON, Pointer, type SharedDevices, SLOP } from "./pointer.ts";

/** As in Chromium, where the mouse is pointer 1. */
export const FIRST_FINGER_ID = 2;

/** A finger on the screen, from when it lands until it lifts. */
export interface Contact {
  on: Element;
  from: Point;
  /** Cleared by a move, a second finger, or a listener that prevents a touch event's default. */
  isTap: boolean;
  /** Cleared by a listener that prevents a touch event's default. */
  mayPan: boolean;
  /** A tap then raises its click, but no other mouse event. */
  pointerDownPrevented: boolean;
}

export class Finger extends Pointer {
  protected readonly type = "touch";
  /** The fingers that are down, shared among them all. */
  readonly #contacts: Map<Finger, Contact>;

  constructor(shared: SharedDevices, id: number, contacts: Map<Finger, Contact>) {
    super(shared, id);
    this.#contacts = contacts;
  }

  /** Whether a real finger that did the same would be scrolling. */
  get pans(): boolean {
    const contact = this.#contacts.get(this);
    return contact?.mayPan === true && !contact.isTap && this.#contacts.size === 1;
  }

  /** A finger that is not down raises no events. */
  move(point: Point): void {
    if (this.isAt(point)) return;
    const movement = this.setPosition(point);
    const contact = this.#contacts.get(this);
    if (!contact) return;
    if (Math.hypot(point.x - contact.from.x, point.y - contact.from.y) > SLOP)
      contact.isTap = false;
    this.sendMove(movement);
    this.#sendTouch("touchmove", contact);
  }

  down(point: Point): void {
    this.move(point);
    if (this.#contacts.has(this)) return;
    this.setPosition(point);
    this.isPrimary = this.#contacts.size === 0;
    for (const other of this.#contacts.values()) other.isTap = false;
    [this.buttons, this.button] = [1, 0];
    const on = this.retarget();
    const contact = {
      on,
      from: point,
      isTap: this.isPrimary,
      mayPan: true,
      pointerDownPrevented: false,
    };
    this.#contacts.set(this, contact);
    // A touch is captured by what it lands on.
    this.pendingCapture = on;
    contact.pointerDownPrevented = !this.sendPointer("pointerdown", on);
    this.#sendTouch("touchstart", contact);
  }

  up(point: Point): void {
    this.move(point);
    const contact = this.#lift();
    if (!contact?.isTap) return;
    const element = this.elementBelow();
    const init = { button: 0, detail: this.countPress(0) };
    this.shared.mouseHover.moveTo(element, this.sendMouse);
    if (!contact.pointerDownPrevented) {
      this.sendMouse("mousemove", element);
      this.mouseDown(element, { ...init, buttons: 1 });
      this.mouseUp(element, init);
    }
    this.click(element, init);
  }

  release(): void {
    this.#lift();
  }

  #lift(): Contact | undefined {
    const contact = this.#contacts.get(this);
    if (!contact) return undefined;
    this.#contacts.delete(this);
    [this.buttons, this.button] = [0, 0];
    this.sendPointer("pointerup", this.retarget());
    this.releaseCapture();
    this.hover.moveTo(undefined, this.sendPointer);
    this.button = NO_BUTTON;
    this.#sendTouch("touchend", contact);
    return contact;
  }

  #sendTouch(type: string, contact: Contact): void {
    // Desktop Firefox and Safari have pointer events alone.
    if (typeof Touch === "undefined") return;
    const touches = [...this.#contacts].map(([finger, { on }]) => finger.#touchOn(on));
    const event = new TouchEvent(type, {
      ...BUBBLING,
      ...sourceOf(true),
      ...this.shared.keyboard.modifiers(),
      view: window,
      touches,
      targetTouches: touches.filter(({ target }) => target === contact.on),
      changedTouches: [this.#touchOn(contact.on)],
    });
    if (!this.shared.page.dispatch(contact.on, event)) contact.isTap = contact.mayPan = false;
  }

  #touchOn(target: Element): Touch {
    const { x, y } = this.client;
    return new Touch({
      ...{ identifier: this.id - FIRST_FINGER_ID, target, radiusX: 1, radiusY: 1, force: 1 },
      ...{ clientX: x, clientY: y, screenX: x, screenY: y, pageX: x + scrollX, pageY: y + scrollY },
    });
  }
}
