import { BUTTONS, type Button, type Point } from "../../protocol/input/actions.ts";
import { lineageOf } from "../scene/stage-dom.ts";
import { DRAG_DISTANCE, DragAndDrop } from "./drag-and-drop.ts";
import { wheelEventTypes } from "./listeners.ts";
import { NO_BUTTON, Pointer } from "./pointer.ts";

export const BITS: Readonly<Record<Button, number>> = { left: 1, right: 2, middle: 4 };
/** The legacy `wheelDelta` of one notch of a wheel. It counts up where `deltaY` counts down. */
const NOTCH = -120;

export class Mouse extends Pointer {
  protected readonly type = "mouse";
  /** Whether the game let the last `contextmenu` have its default action. */
  allowsMenu = false;
  /** The latest press. The first button to go up makes a click of it. */
  #press: { on: Element; detail: number } | undefined;
  /** Preventing `pointerdown` stops mouse events, but for clicks, until every button is up. */
  #pointerDownPrevented = false;
  /** A press on a draggable element that has not yet moved far. */
  #grip: { source: Element; at: Point } | undefined;
  /** While there is one, the page gets its events and no others of this mouse. */
  #drag: DragAndDrop | undefined;

  move(point: Point): void {
    this.turn(this.setPosition(point));
  }

  /** Sends the events of a move, from where the mouse now is. */
  turn(movement: MouseEventInit): void {
    this.button = NO_BUTTON;
    if (!this.#drag) {
      const element = this.sendMove(movement);
      if (!this.#pointerDownPrevented) this.sendMouse("mousemove", element, movement);
      this.#startDragIfDue(element);
    }
    this.#drag?.moveOver(this.elementBelow());
  }

  down(point: Point, name: Button): void {
    this.#goTo(point);
    if (this.#drag || this.buttons & BITS[name]) return;
    const button = BUTTONS.indexOf(name);
    const detail = this.countPress(button);
    const element = this.#toggle(name);
    this.#press = { on: element, detail };
    const mayDrag = !this.#pointerDownPrevented && this.mouseDown(element, { button, detail });
    // Images and links are draggable too, but dragging one is seldom what a player means.
    const source = mayDrag && name === "left" && element.closest("[draggable=true i]");
    this.#grip = source ? { source, at: this.client } : undefined;
    if (name === "right") this.allowsMenu = this.sendClick("contextmenu", element, { button });
  }

  up(point: Point, name: Button): void {
    this.#goTo(point);
    if (!(this.buttons & BITS[name])) return;
    if (this.#endDrag(true)) return;
    const press = this.#press;
    const wasCaptured = this.pendingCapture !== undefined;
    const element = this.#lift(name);
    const pressed = lineageOf(press?.on);
    const clicked = wasCaptured
      ? element
      : lineageOf(element).find((each) => pressed.includes(each));
    if (press && clicked)
      this.click(clicked, { button: BUTTONS.indexOf(name), detail: press.detail });
    if (wasCaptured) this.retarget();
  }

  /** False if a listener prevented it. */
  wheel(point: Point, { x, y }: Point): boolean {
    this.#goTo(point);
    const element = this.elementBelow();
    const legacy = { wheelDeltaX: Math.sign(x) * NOTCH, wheelDeltaY: Math.sign(y) * NOTCH };
    const init = { ...this.mouseInit(), ...legacy, deltaX: x, deltaY: y };
    const send = (type: string): boolean =>
      this.shared.page.dispatch(element, new WheelEvent(type, init), { which: this.which() });
    return wheelEventTypes(element).map(send).every(Boolean);
  }

  leave(): void {
    this.button = NO_BUTTON;
    this.hover.moveTo(undefined, this.sendPointer);
    this.shared.mouseHover.moveTo(undefined, this.sendMouse);
  }

  release(): void {
    this.#endDrag(false);
    for (const name of BUTTONS) if (this.buttons & BITS[name]) this.#lift(name);
  }

  #startDragIfDue(below: Element): void {
    const [grip, { x, y }] = [this.#grip, this.client];
    if (!grip || Math.hypot(x - grip.at.x, y - grip.at.y) < DRAG_DISTANCE) return;
    this.#grip = undefined;
    const drag = new DragAndDrop(this.shared.page, grip.source, () => this.mouseInit());
    if (!drag.start({ clientX: grip.at.x, clientY: grip.at.y })) return;
    this.#drag = drag;
    this.sendPointer("pointercancel", below, { cancelable: false });
    this.releaseCapture();
    this.hover.moveTo(undefined, this.sendPointer);
  }

  /** False if there is none. */
  #endDrag(mayDrop: boolean): boolean {
    const drag = this.#drag;
    [this.#drag, this.#grip] = [undefined, undefined];
    if (!drag) return false;
    [this.buttons, this.#press] = [0, undefined];
    drag.end(mayDrop);
    return true;
  }

  #goTo(point: Point): void {
    if (this.isAt(point)) this.setPosition(point);
    else this.move(point);
  }

  /** Flips a button, sends the pointer event for that, and gives its target. */
  #toggle(name: Button): Element {
    this.buttons ^= BITS[name];
    this.button = BUTTONS.indexOf(name);
    // A pointer is down or it is not, so a further button is reported as a move.
    if (this.buttons & ~BITS[name]) return this.sendMove();
    const element = this.retarget();
    if (this.buttons === 0) this.sendPointer("pointerup", element);
    else
      this.#pointerDownPrevented = !this.sendPointer("pointerdown", element) && this.buttons !== 0;
    return element;
  }

  #lift(name: Button): Element {
    const detail = this.#press?.detail;
    this.#press = undefined;
    const element = this.#toggle(name);
    if (!this.#pointerDownPrevented) this.mouseUp(element, { button: this.button, detail });
    if (this.buttons !== 0) return element;
    this.#pointerDownPrevented = false;
    this.releaseCapture();
    return element;
  }
}
