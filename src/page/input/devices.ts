import type { Point, PointerAction, WindowStateName } from "../../protocol/input/actions.ts";
import type { GamepadAction } from "../../protocol/input/gamepad.ts";
import type { Key } from "../../protocol/input/keys.ts";
import type {
  ControlChange,
  PhysicalKey,
  Resize,
  Scroll,
} from "../../protocol/input/page-events.ts";
import type { TimelineEvent } from "../../protocol/input/timeline.ts";
import { Signal } from "../../util/signal.ts";
import type { Frames } from "../clock/frames.ts";
import { Controls } from "./controls.ts";
import { type Contact, FIRST_FINGER_ID, Finger } from "./finger.ts";
import { Gamepads } from "./gamepads.ts";
import { Hover } from "./hover.ts";
import type { InputPage } from "./input-page.ts";
import { Keyboard } from "./keyboard.ts";
import { Mouse } from "./mouse.ts";
import type { Pointer, SharedDevices } from "./pointer.ts";
import { emulatePointerCapture } from "./pointer-capture.ts";
import { PointerLock } from "./pointer-lock.ts";
import { TimelineLog } from "./timeline-log.ts";
import { Viewport, type ViewportParts } from "./viewport.ts";
import { WindowState } from "./window-state.ts";

const MOUSE_ID = 1;

/** All input passes through here, and is recorded for the frame that comes next. */
export class Devices {
  readonly timelineLog = new TimelineLog();
  /** Tells of each event just before the game gets it. */
  readonly delivering = new Signal<Omit<TimelineEvent, "frame">>();
  readonly #shared: SharedDevices;
  readonly #frames: Frames;
  readonly #pointers = new Map<number, Pointer>();
  readonly #contacts: Map<Finger, Contact> = new Map();
  readonly #gamepads: Gamepads;
  readonly #window: WindowState;
  readonly #viewport: Viewport;
  readonly #controls: Controls;

  constructor(page: InputPage, { clock, link }: ViewportParts) {
    const { frames, timers, paced } = clock;
    const lock = new PointerLock(page, timers, paced);
    this.#shared = { page, keyboard: new Keyboard(page), mouseHover: new Hover("mouse"), lock };
    this.#frames = frames;
    this.#gamepads = new Gamepads(page, paced);
    this.#window = new WindowState(page, frames, paced);
    this.#controls = new Controls(page);
    this.#viewport = new Viewport(page, { clock, link });
  }

  get isPointerLocked(): boolean {
    return this.#shared.lock.element !== undefined;
  }

  get lockedElement(): Element | undefined {
    return this.#shared.lock.element;
  }

  get windowState(): Pick<WindowState, "name" | "hidesReal"> {
    return this.#window;
  }

  /** Whether the game let the last `contextmenu` have its default action. */
  get allowsMenu(): boolean {
    return (this.#pointers.get(MOUSE_ID) as Mouse | undefined)?.allowsMenu ?? false;
  }

  /** False if the game prevented a `keydown`. */
  key(action: "down" | "up", key: Key): boolean {
    this.#record({ action, key: key.name });
    return this.#sendKey(action, key);
  }

  physicalKey(keyboard: PhysicalKey): boolean {
    const { action, code, key, keyCode = 0, location = 0 } = keyboard;
    this.#record({ keyboard });
    const spelled = { name: code, code, key, shifted: key, keyCode, location };
    return this.#sendKey(action, spelled, keyboard.default);
  }

  control(control: ControlChange): void {
    const element = this.#shared.page.find(control.element);
    this.#record({ control });
    this.#controls.change(element, control);
  }

  scroll(scroll: Scroll): void {
    const element =
      scroll.element === undefined ? undefined : this.#shared.page.find(scroll.element);
    this.#record({ scroll });
    this.#viewport.scroll(element, scroll);
  }

  resize(resize: Resize): void {
    this.#record({ resize });
    this.#viewport.resize(resize);
  }

  gamepad(gamepad: GamepadAction): void {
    this.#record({ gamepad });
    this.#gamepads.apply(gamepad);
  }

  /** Connects the pad that an action needs. False if there was nothing to do. */
  connectFor(gamepad: GamepadAction): boolean {
    const isNeeded = this.#gamepads.wouldConnect(gamepad);
    if (isNeeded) this.gamepad({ action: "connect", pad: gamepad.pad });
    return isNeeded;
  }

  window(state: WindowStateName): void {
    this.#record({ window: state });
    if (state === "hidden" || state === "blurred") this.#shared.lock.escape();
    this.#window.become(state);
  }

  /** Moves the locked mouse, which stays in its place. */
  turn(dx: number, dy: number): void {
    this.#record({ dx, dy });
    (this.#pointerFor({ action: "move" }) as Mouse).turn({ movementX: dx, movementY: dy });
  }

  /** `given` says with which pointer and button, and how far a wheel turns. True if, for a real wheel
   * or finger, the browser would now scroll. */
  point(action: "move" | "down" | "up" | "wheel", at: Point, given: PointerAction): boolean {
    const { pointer_type, finger, button, delta_x, delta_y } = given;
    const point = roundPoint(at);
    const pointer = this.#pointerFor(given);
    const chosen = Object.entries({ pointer_type, finger, button, delta_x, delta_y });
    this.#record({
      action,
      ...point,
      ...Object.fromEntries(chosen.filter(([, value]) => value !== undefined)),
    });
    if (action === "down" || action === "up") this.#shared.lock.noteGesture();
    if (action !== "wheel") pointer[action](point, button ?? "left");
    else if (pointer instanceof Mouse)
      return pointer.wheel(point, { x: delta_x ?? 0, y: delta_y ?? 0 });
    return pointer instanceof Finger && pointer.pans;
  }

  stateOf(given: PointerAction): Readonly<Pick<Pointer, "point" | "buttons">> {
    return this.#pointerFor(given);
  }

  /** The mouse leaves the window. */
  leave(): void {
    this.#record({ action: "leave" });
    (this.#pointers.get(MOUSE_ID) as Mouse | undefined)?.leave();
  }

  /** Lets go of every key, button, stick and finger. */
  release(): void {
    const pressed = [...this.#pointers.values()].filter(({ buttons }) => buttons !== 0);
    if (pressed.length === 0 && !this.#shared.keyboard.isHeld && !this.#gamepads.isHeld) return;
    this.#record({ action: "release" });
    this.#shared.page.withoutClicks(() => {
      for (const pointer of pressed) pointer.release();
    });
    this.#shared.keyboard.release();
    this.#gamepads.release();
  }

  #sendKey(action: "down" | "up", key: Key, hasDefault?: boolean): boolean {
    const { keyboard, lock } = this.#shared;
    if (action === "up") keyboard.up(key);
    // The browser keeps this press of Escape for itself.
    else if (key.code === "Escape" && lock.element) lock.escape();
    else {
      if (key.code !== "Escape") lock.noteGesture();
      return keyboard.down(key, hasDefault);
    }
    return true;
  }

  #pointerFor({ pointer_type, finger = 0 }: PointerAction): Pointer {
    const id = pointer_type === "touch" ? FIRST_FINGER_ID + finger : MOUSE_ID;
    // Only at the first pointer action, so that a page without one keeps the browser's own methods.
    if (this.#pointers.size === 0)
      emulatePointerCapture((asked) => this.#pointers.get(Number(asked)));
    const pointer =
      this.#pointers.get(id) ??
      (id === MOUSE_ID
        ? new Mouse(this.#shared, id)
        : new Finger(this.#shared, id, this.#contacts));
    this.#pointers.set(id, pointer);
    return pointer;
  }

  #record(event: Omit<TimelineEvent, "frame">): void {
    this.delivering.emit(event);
    this.timelineLog.add({ frame: this.#frames.count + 1, ...event });
  }
}

/** Hundredths of a pixel, rounded down so that a point on the canvas stays on it. */
export function roundPoint({ x, y }: Point): Point {
  const cut = (value: number): number => Math.floor(value * 100 + 1e-6) / 100;
  return { x: cut(x), y: cut(y) };
}
