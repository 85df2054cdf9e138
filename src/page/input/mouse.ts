import { BUTTONS, type Button, type Point } from "../../protocol/input/actions.ts";
import { lineageOf } from "../scene/stage-dom.ts";
import { emit } from "./emit.ts";
import { Pointer } from "./pointer.ts";

const BITS: Readonly<Record<Button, number>> = { left: 1, right: 2, middle: 4 };

export class Mouse extends Pointer {
  protected readonly type = "mouse";
  readonly #presses = new Map<Button, { on: Element; detail: number }>();
  /** Preventing `pointerdown` stops mouse events, but for clicks, until every button is up. */
  #isMuted = false;

  move(point: Point): void {
    const movement = this.place(point);
    const element = this.arrive();
    this.sendPointer("pointermove", element, movement);
    if (!this.#isMuted) this.sendMouse("mousemove", element, movement);
  }

  down(point: Point, name: Button): void {
    this.#goTo(point);
    if (this.#presses.has(name)) return;
    const element = this.arrive();
    const button = BUTTONS.indexOf(name);
    const detail = this.countPress(button);
    const isFirst = this.buttons === 0;
    this.#presses.set(name, { on: element, detail });
    this.buttons |= BITS[name];
    // A pointer is down or it is not, so a further button is reported as a move.
    const allowed = this.sendPointer(isFirst ? "pointerdown" : "pointermove", element, { button });
    if (isFirst) this.#isMuted = !allowed && this.buttons !== 0;
    if (!this.#isMuted) this.mouseDown(element, { button, detail });
    if (name === "right") this.sendPointer("contextmenu", element, { button });
  }

  up(point: Point, name: Button): void {
    this.#goTo(point);
    const press = this.#presses.get(name);
    if (!press) return;
    const wasCaptured = this.wantsCapture !== undefined;
    const element = this.#lift(name);
    const pressed = lineageOf(press.on);
    const clicked = wasCaptured
      ? element
      : lineageOf(element).find((each) => pressed.includes(each));
    if (clicked) this.click(clicked, { button: BUTTONS.indexOf(name), detail: press.detail });
    if (wasCaptured) this.arrive();
  }

  wheel(point: Point, delta: Point): void {
    this.#goTo(point);
    const init = { ...this.mouseInit(), deltaX: delta.x, deltaY: delta.y };
    emit(this.runtime, this.elementBelow(), new WheelEvent("wheel", init));
  }

  release(): void {
    for (const name of this.#presses.keys()) this.#lift(name);
  }

  #goTo(point: Point): void {
    if (this.isAt(point)) this.place(point);
    else this.move(point);
  }

  #lift(name: Button): Element {
    const element = this.arrive();
    const button = BUTTONS.indexOf(name);
    const detail = this.#presses.get(name)?.detail;
    this.#presses.delete(name);
    this.buttons &= ~BITS[name];
    this.sendPointer(this.buttons === 0 ? "pointerup" : "pointermove", element, { button });
    if (!this.#isMuted) this.mouseUp(element, { button, detail });
    if (this.buttons === 0) this.#isMuted = false;
    this.settleCapture();
    return element;
  }
}
