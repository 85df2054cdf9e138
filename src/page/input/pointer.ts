import type { Button, Point } from "../../protocol/input/actions.ts";
import { focusOnPress, isDisabled } from "./default-actions.ts";
import { Hover } from "./hover.ts";
import { BUBBLING, type InputPage, sourceOf } from "./input-page.ts";
import type { Keyboard } from "./keyboard.ts";
import { listensForRawUpdates } from "./listeners.ts";
import type { PointerLock } from "./pointer-lock.ts";

const DOUBLE_CLICK_MS = 500;
/** A pointer that moves no further than this, in pixels, has stayed in one place. */
export const SLOP = 10;
export const NO_BUTTON = -1;
const SET_BY_DISPATCH = [
  "target",
  "srcElement",
  "timeStamp",
  "offsetX",
  "offsetY",
  "layerX",
  "layerY",
] as const;

/** What all pointers share. A tap raises mouse events too, so there is one hover for those. */
export interface SharedDevices {
  page: InputPage;
  keyboard: Keyboard;
  mouseHover: Hover;
  lock: PointerLock;
}

/** What a mouse and a finger have in common: a position, the element under it, and pointer capture. */
export abstract class Pointer {
  readonly id: number;
  /** On the canvas. Undefined until it is first used. */
  point: Point | undefined;
  /** As in `PointerEvent.buttons`. */
  buttons = 0;
  /** The element that has asked for capture. It gets it just before the pointer's next event. */
  pendingCapture: Element | undefined;
  protected readonly shared: SharedDevices;
  protected readonly hover = new Hover("pointer");
  protected client: Point = { x: 0, y: 0 };
  /** The button that is going down or up, which every pointer event of that change carries. */
  protected button = NO_BUTTON;
  protected isPrimary = true;
  protected abstract readonly type: "mouse" | "touch";
  #capture: Element | undefined;
  #eventsInFlight = 0;
  #lastPress = { at: -Infinity, button: 0, x: 0, y: 0, count: 0 };

  constructor(shared: SharedDevices, id: number) {
    this.shared = shared;
    this.id = id;
  }

  /** While it is, calls about capture that name its id are about it, and not a person's pointer. */
  get isActive(): boolean {
    return this.buttons !== 0 || this.#eventsInFlight > 0;
  }

  abstract move(point: Point): void;
  abstract down(point: Point, button: Button): void;
  abstract up(point: Point, button: Button): void;
  /** Lets go without a click. */
  abstract release(): void;

  /** Gives the movement in whole pixels, counted so that those of a drag add up to its length. */
  protected setPosition(point: Point): MouseEventInit {
    const from = this.point ?? point;
    if (!this.#lockedTo()) this.client = this.shared.page.reveal(point);
    this.point = point;
    this.button = NO_BUTTON;
    const moved = (axis: "x" | "y"): number => {
      const to = this.client[axis];
      return Math.floor(to + 1e-6) - Math.floor(to - (point[axis] - from[axis]) + 1e-6);
    };
    return { movementX: moved("x"), movementY: moved("y") };
  }

  protected isAt({ x, y }: Point): boolean {
    return this.point?.x === x && this.point.y === y;
  }

  protected elementBelow(): Element {
    return this.#lockedTo() ?? this.shared.page.elementAt(this.client);
  }

  /** A locked mouse stays in its place, and sends all its events to one element. */
  #lockedTo(): Element | undefined {
    return this.type === "mouse" ? this.shared.lock.element : undefined;
  }

  /** The element that gets the next event, once it has been told that the pointer is over it. */
  protected retarget(): Element {
    this.applyPendingCapture();
    const element = this.#capture ?? this.elementBelow();
    this.hover.moveTo(element, this.sendPointer);
    if (this.type === "mouse") this.shared.mouseHover.moveTo(element, this.sendMouse);
    return element;
  }

  protected applyPendingCapture(): void {
    if (!this.pendingCapture?.isConnected) this.pendingCapture = undefined;
    const [before, after] = [this.#capture, this.pendingCapture];
    if (before === after) return;
    this.#capture = after;
    if (before) this.sendPointer("lostpointercapture", before, { cancelable: false });
    if (after) this.sendPointer("gotpointercapture", after, { cancelable: false });
  }

  protected releaseCapture(): void {
    this.pendingCapture = undefined;
    this.applyPendingCapture();
  }

  /** Counts a press: 2 for the second of a double click. */
  protected countPress(button: number): number {
    const [last, at, { x, y }] = [this.#lastPress, this.shared.page.now(), this.client];
    const follows =
      button === last.button &&
      at - last.at < DOUBLE_CLICK_MS &&
      Math.hypot(x - last.x, y - last.y) <= SLOP;
    this.#lastPress = { at, button, x, y, count: follows ? last.count + 1 : 1 };
    return this.#lastPress.count;
  }

  /** False if the page prevented it. */
  protected mouseDown(element: Element, init: MouseEventInit): boolean {
    const isAllowed = isDisabled(element) || this.sendMouse("mousedown", element, init);
    if (isAllowed) focusOnPress(this.shared.page, element);
    return isAllowed;
  }

  protected mouseUp(element: Element, init: MouseEventInit): void {
    if (!isDisabled(element)) this.sendMouse("mouseup", element, init);
  }

  protected click(element: Element, init: { button: number; detail: number }): void {
    if (isDisabled(element)) return;
    this.sendClick(init.button === 0 ? "click" : "auxclick", element, init);
    if (init.button === 0 && init.detail === 2) this.sendMouse("dblclick", element, init);
  }

  /** Clicks are pointer events that have only the pointer's id and type. */
  protected sendClick(type: string, target: Element, init: MouseEventInit): boolean {
    const unset = { isPrimary: false, pressure: 0, persistentDeviceId: 0 };
    return this.sendPointer(type, target, {
      ...unset,
      ...sourceOf(this.type === "touch"),
      ...init,
    });
  }

  /** Sends `pointerrawupdate`, any boundary events, and `pointermove`. Gives the target. */
  protected sendMove(movement?: MouseEventInit): Element {
    const send = (type: string, target: Element, init?: MouseEventInit): boolean =>
      this.#send(target, movement ? this.#moveEvent(type, init) : this.#pointerEvent(type, init));
    if (listensForRawUpdates()) {
      const captor = this.pendingCapture?.isConnected ? this.pendingCapture : undefined;
      const init = { ...(this.type === "mouse" && movement), cancelable: false };
      send("pointerrawupdate", captor ?? this.elementBelow(), init);
    }
    const element = this.retarget();
    send("pointermove", element, movement);
    return element;
  }

  protected readonly sendPointer = (
    type: string,
    target: EventTarget,
    init?: PointerEventInit,
  ): boolean => this.#send(target, this.#pointerEvent(type, init));

  protected readonly sendMouse = (
    type: string,
    target: EventTarget,
    init?: MouseEventInit,
  ): boolean => {
    const source = sourceOf(this.type === "touch");
    const event = new MouseEvent(type, { ...this.mouseInit(), ...source, ...init });
    return this.shared.page.dispatch(target, event, { which: this.which(init?.button) });
  };

  /** `which` counts buttons from 1. An event that is about no button names one that is held. */
  protected which(button = this.button): number {
    if (button !== NO_BUTTON) return button + 1;
    return this.buttons & 1 ? 1 : this.buttons & 4 ? 2 : this.buttons & 2 ? 3 : 0;
  }

  protected mouseInit(): MouseEventInit {
    const { x, y } = this.client;
    // Screen coordinates would differ with the window's place, so they are the viewport's.
    const position = { clientX: x, clientY: y, screenX: x, screenY: y, view: window };
    return { ...BUBBLING, ...this.shared.keyboard.modifiers(), ...position, buttons: this.buttons };
  }

  #pointerEvent(type: string, init?: PointerEventInit): PointerEvent {
    const { id: pointerId, type: pointerType, isPrimary, button } = this;
    const pressure = this.buttons === 0 ? 0 : 0.5;
    const persistentDeviceId = pointerType === "mouse" ? 1 : 0;
    const own = { pointerId, pointerType, isPrimary, button, pressure, persistentDeviceId };
    return new PointerEvent(type, { ...this.mouseInit(), ...own, ...init });
  }

  #send(target: EventTarget, event: PointerEvent): boolean {
    this.#eventsInFlight++;
    const allowed = this.shared.page.dispatch(target, event);
    this.#eventsInFlight--;
    return allowed;
  }

  /** A move lists a copy of itself as its one coalesced event. */
  #moveEvent(type: string, init?: PointerEventInit): PointerEvent {
    const inert = { bubbles: false, cancelable: false, composed: false, persistentDeviceId: 0 };
    const copy = this.#pointerEvent(type, { ...init, ...inert });
    const event = this.#pointerEvent(type, { ...init, coalescedEvents: [copy] });
    for (const name of SET_BY_DISPATCH)
      Object.defineProperty(copy, name, { get: () => event[name], enumerable: true });
    return event;
  }
}
