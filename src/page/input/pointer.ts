import type { Button, Point } from "../../protocol/input/actions.ts";
import type { Runtime } from "../runtime.ts";
import { elementAt, gameCanvas, lineageOf, reveal } from "../scene/stage-dom.ts";
import { focusOnPress, isDisabled } from "./controls.ts";
import { BUBBLING, emit } from "./emit.ts";
import type { Keyboard } from "./keyboard.ts";

const DOUBLE_CLICK_MS = 500;
/** A pointer that strays no further than this, in pixels, has stayed in one place. */
export const SLOP = 10;

/** What a mouse and a finger share: a place, the element under it, and pointer capture. */
export abstract class Pointer {
  readonly id: number;
  /** On the canvas. Undefined until it is first used. */
  point: Point | undefined;
  /** As in `PointerEvent.buttons`. */
  buttons = 0;
  /** The element that has asked for capture. It gets it before the next event. */
  wantsCapture: Element | undefined;
  protected readonly runtime: Runtime;
  protected readonly keyboard: Keyboard;
  protected client: Point = { x: 0, y: 0 };
  protected isPrimary = true;
  protected abstract readonly type: "mouse" | "touch";
  #captor: Element | undefined;
  #over: Element[] = [];
  #sending = 0;
  #lastPress = { at: -Infinity, button: 0, x: 0, y: 0, count: 0 };

  constructor(runtime: Runtime, keyboard: Keyboard, id: number) {
    this.runtime = runtime;
    this.keyboard = keyboard;
    this.id = id;
  }

  /** While it is, calls about capture that name its id are about it, and not a person's pointer. */
  get isActive(): boolean {
    return this.buttons !== 0 || this.#sending > 0;
  }

  abstract move(point: Point): void;
  abstract down(point: Point, button: Button): void;
  abstract up(point: Point, button: Button): void;
  /** Lets go without a click. */
  abstract release(): void;

  /** Returns how far it went. */
  protected place(point: Point): MouseEventInit {
    const from = this.point ?? point;
    this.client = reveal(gameCanvas(this.runtime), point);
    this.point = point;
    return { movementX: point.x - from.x, movementY: point.y - from.y };
  }

  protected isAt({ x, y }: Point): boolean {
    return this.point?.x === x && this.point.y === y;
  }

  protected elementBelow(): Element {
    const { runtime } = this;
    const found = elementAt(runtime, this.client);
    return (
      found ?? runtime.engine.canvas() ?? runtime.canvases.largest() ?? document.documentElement
    );
  }

  /** The element that gets the next event, once it has been told that the pointer is over it. */
  protected arrive(): Element {
    this.settleCapture();
    const element = this.#captor ?? this.elementBelow();
    this.cross(element);
    return element;
  }

  protected settleCapture(): void {
    if (this.buttons === 0 || !this.wantsCapture?.isConnected) this.wantsCapture = undefined;
    const [before, after] = [this.#captor, this.wantsCapture];
    if (before === after) return;
    this.#captor = after;
    if (before) this.sendPointer("lostpointercapture", before, { cancelable: false });
    if (after) this.sendPointer("gotpointercapture", after, { cancelable: false });
  }

  protected cross(element: Element | undefined): void {
    const before = this.#over;
    if (before[0] === element) return;
    const after = lineageOf(element);
    this.#over = after;
    const left = before.filter((each) => each.isConnected && !after.includes(each));
    const entered = after.filter((each) => !before.includes(each)).reverse();
    const quiet = { bubbles: false, cancelable: false, composed: false };
    for (const family of this.type === "mouse" ? ["pointer", "mouse"] : ["pointer"]) {
      const send = (name: string, target: Element, init: MouseEventInit): boolean =>
        family === "mouse"
          ? this.sendMouse(`mouse${name}`, target, init)
          : this.sendPointer(`pointer${name}`, target, init);
      if (before[0]?.isConnected) send("out", before[0], { relatedTarget: element });
      for (const each of left) send("leave", each, { ...quiet, relatedTarget: element });
      if (element) send("over", element, { relatedTarget: before[0] });
      for (const each of entered) send("enter", each, { ...quiet, relatedTarget: before[0] });
    }
  }

  /** Counts a press: 2 for the second of a double click. */
  protected countPress(button: number): number {
    const [last, at, { x, y }] = [this.#lastPress, this.runtime.clock.time.now(), this.client];
    const follows =
      button === last.button &&
      at - last.at < DOUBLE_CLICK_MS &&
      Math.hypot(x - last.x, y - last.y) <= SLOP;
    this.#lastPress = { at, button, x, y, count: follows ? last.count + 1 : 1 };
    return this.#lastPress.count;
  }

  protected mouseDown(element: Element, init: MouseEventInit): void {
    if (isDisabled(element) || this.sendMouse("mousedown", element, init))
      focusOnPress(this.runtime, element);
  }

  protected mouseUp(element: Element, init: MouseEventInit): void {
    if (!isDisabled(element)) this.sendMouse("mouseup", element, init);
  }

  protected click(element: Element, init: { button: number; detail: number }): void {
    if (isDisabled(element)) return;
    this.sendPointer(init.button === 0 ? "click" : "auxclick", element, init);
    if (init.button === 0 && init.detail === 2) this.sendMouse("dblclick", element, init);
  }

  protected sendPointer(type: string, target: Element, init?: MouseEventInit): boolean {
    const { id: pointerId, type: pointerType, isPrimary } = this;
    const pressure = this.buttons === 0 ? 0 : 0.5;
    const own = { pointerId, pointerType, isPrimary, pressure, button: -1 };
    const event = new PointerEvent(type, { ...this.mouseInit(), ...own, ...init });
    this.#sending++;
    const allowed = emit(this.runtime, target, event);
    this.#sending--;
    return allowed;
  }

  protected sendMouse(type: string, target: Element, init?: MouseEventInit): boolean {
    return emit(this.runtime, target, new MouseEvent(type, { ...this.mouseInit(), ...init }));
  }

  protected mouseInit(): MouseEventInit {
    const { x, y } = this.client;
    const place = { clientX: x, clientY: y, screenX: x, screenY: y };
    return { ...BUBBLING, ...this.keyboard.modifiers(), ...place, buttons: this.buttons };
  }
}
