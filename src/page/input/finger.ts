import type { Point } from "../../protocol/input/actions.ts";
import type { Runtime } from "../runtime.ts";
import { BUBBLING, emit } from "./emit.ts";
import type { Keyboard } from "./keyboard.ts";
import { Pointer, SLOP } from "./pointer.ts";

/** As in Chromium, where the mouse is pointer 1. */
export const FIRST_FINGER_ID = 2;

export interface Contact {
  on: Element;
  from: Point;
  /** Cleared by a stray, a second finger, or a listener that prevents a touch event's default. */
  isTap: boolean;
  /** Preventing `pointerdown` leaves a tap its click alone. */
  isMuted: boolean;
}

export class Finger extends Pointer {
  protected readonly type = "touch";
  /** The fingers that are down, shared among them all. */
  readonly #touching: Map<Finger, Contact>;

  constructor(runtime: Runtime, keyboard: Keyboard, id: number, touching: Map<Finger, Contact>) {
    super(runtime, keyboard, id);
    this.#touching = touching;
  }

  /** A finger that is not down moves unseen. */
  move(point: Point): void {
    if (this.isAt(point)) return;
    const movement = this.place(point);
    const contact = this.#touching.get(this);
    if (!contact) return;
    if (Math.hypot(point.x - contact.from.x, point.y - contact.from.y) > SLOP)
      contact.isTap = false;
    this.sendPointer("pointermove", this.arrive(), movement);
    this.#sendTouch("touchmove", contact);
  }

  down(point: Point): void {
    this.move(point);
    if (this.#touching.has(this)) return;
    this.place(point);
    this.isPrimary = this.#touching.size === 0;
    for (const other of this.#touching.values()) other.isTap = false;
    this.buttons = 1;
    const on = this.arrive();
    const contact = { on, from: point, isTap: this.isPrimary, isMuted: false };
    this.#touching.set(this, contact);
    // A touch is captured by what it lands on.
    this.wantsCapture = on;
    contact.isMuted = !this.sendPointer("pointerdown", on, { button: 0 });
    this.#sendTouch("touchstart", contact);
  }

  up(point: Point): void {
    this.move(point);
    const contact = this.#lift();
    if (!contact?.isTap) return;
    const element = this.elementBelow();
    const init = { button: 0, detail: this.countPress(0) };
    if (!contact.isMuted) {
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
    const contact = this.#touching.get(this);
    if (!contact) return undefined;
    const element = this.arrive();
    this.#touching.delete(this);
    this.buttons = 0;
    this.sendPointer("pointerup", element, { button: 0 });
    this.settleCapture();
    this.cross(undefined);
    this.#sendTouch("touchend", contact);
    return contact;
  }

  #sendTouch(type: string, contact: Contact): void {
    // Desktop Firefox and Safari have pointer events alone.
    if (typeof Touch === "undefined") return;
    const touches = [...this.#touching].map(([finger, { on }]) => finger.#touchOn(on));
    const event = new TouchEvent(type, {
      ...BUBBLING,
      ...this.keyboard.modifiers(),
      touches,
      targetTouches: touches.filter(({ target }) => target === contact.on),
      changedTouches: [this.#touchOn(contact.on)],
    });
    if (!emit(this.runtime, contact.on, event)) contact.isTap = false;
  }

  #touchOn(target: Element): Touch {
    const { x, y } = this.client;
    const place = {
      clientX: x,
      clientY: y,
      screenX: x,
      screenY: y,
      pageX: x + scrollX,
      pageY: y + scrollY,
    };
    return new Touch({
      identifier: this.id - FIRST_FINGER_ID,
      target,
      ...place,
      radiusX: 1,
      radiusY: 1,
      force: 1,
    });
  }
}
