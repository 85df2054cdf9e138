import { BUTTONS, type Point, type PointerAction } from "../../../protocol/input/actions.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { clamp } from "../../../util/numbers.ts";
import { isIgnored } from "../../platform/shadow-roots.ts";
import type { Scene } from "../../scene/scene.ts";
import { elementAt, gameArea, lineageOf } from "../../scene/stage-dom.ts";
import { type Control, isControl } from "../controls.ts";
import type { Devices } from "../devices.ts";
import { BITS } from "../mouse.ts";
import type { PersonControls } from "./controls.ts";
import { type Inbox, isOutsideGame } from "./inbox.ts";
import type { PersonKeys } from "./keys.ts";
import type { PersonScrolling } from "./scrolling.ts";

const ofBoth = (ends: string[]): string[] =>
  ends.flatMap((end) => [`pointer${end}`, `mouse${end}`]);
/** Outside the game these get to their target as they are. The editor stops them from bubbling. */
const STARTS = [
  ...ofBoth(["down"]),
  "touchstart",
  "click",
  "dblclick",
  "auxclick",
  "contextmenu",
  "wheel",
];
const OTHERS = [
  ...ofBoth(["move", "up", "over", "out", "enter", "leave"]),
  ...["pointerrawupdate", "pointercancel", "gotpointercapture", "lostpointercapture"],
  ...["touchmove", "touchend", "touchcancel"],
];
/** The events whose default action the simulated devices stand in for. */
const WITH_DEFAULT = /^(mousedown|click|auxclick|touchstart|touchmove|touchend)$/;
/** Pixels in a unit of each `deltaMode`. */
const WHEEL_UNITS = [1, 40, 800];

interface PointersParts {
  scene: Scene;
  inbox: Inbox;
  devices: Devices;
  keys: PersonKeys;
  controls: PersonControls;
  scrolling: PersonScrolling;
  isFollowing(): boolean;
}

/** A person's mouse, pen and fingers. A pen counts as the mouse. */
export class PersonPointers {
  readonly #parts: PointersParts;
  /** The browser's id of each finger that is down, by its number in the timeline. */
  readonly #fingers: (number | undefined)[] = [];
  /** The mouse buttons that went down in the game. */
  #buttons = 0;
  /** The control that is being pressed, which the browser works. */
  #control: Control | undefined;
  /** How far the mouse has moved since the last move was delivered. */
  #movement = { x: 0, y: 0 };
  #lastTouch: Point | undefined;

  constructor(parts: PointersParts) {
    this.#parts = parts;
    parts.inbox.listen<PointerEvent>([...STARTS, ...OTHERS], (event, target) => {
      const isOutside = isOutsideGame(target);
      if (isOutside && STARTS.includes(event.type)) return;
      event.stopImmediatePropagation();
      if (!isOutside && this.#isSimulated(event, target)) event.preventDefault();
      // A drag that began in the game goes on there, wherever it leads.
      if (!isOutside || this.#buttons !== 0) this.#take(event, target);
      else if (target && !target.dispatchEvent(privateCopyOf(event))) event.preventDefault();
    });
  }

  #isSimulated(event: MouseEvent, target: Element | undefined): boolean {
    const { type, button, shiftKey, ctrlKey, cancelable } = event;
    if (!cancelable) return false;
    // With Control a wheel zooms the page.
    if (type === "wheel") return !ctrlKey;
    if (controlAt(target) || button >= BUTTONS.length) return false;
    // The game has not had this one yet, so its answer to the last must do.
    if (type === "contextmenu") return !shiftKey && !this.#parts.devices.allowsMenu;
    return WITH_DEFAULT.test(type);
  }

  #take(event: PointerEvent, target: Element | undefined): void {
    const { type, pointerType } = event;
    if (type === "wheel") this.#wheel(event as Event as WheelEvent);
    if (type === "pointerout" && pointerType !== "touch" && !event.relatedTarget) this.#leave();
    if (!/^pointer(down|move|up|cancel)$/.test(type)) return;
    if (type === "pointerdown") {
      this.#control = controlAt(target);
      takeFocusBack();
    }
    if (this.#control) this.#parts.controls.touched(this.#control);
    if (event.buttons === 0) this.#control = undefined;
    if (pointerType === "touch") this.#touch(event);
    else this.#mouse(event);
  }

  #mouse(event: PointerEvent): void {
    const { inbox, keys, isFollowing } = this.#parts;
    // A cancelled pointer has no position. A button that is already held went down somewhere else.
    const client = event.type === "pointercancel" ? undefined : clientOf(event);
    const changed = BUTTONS[event.button];
    const pressed = event.buttons & (changed ? BITS[changed] : 0) & ~this.#buttons;
    const lifted = this.#buttons & ~event.buttons;
    if (!pressed && !lifted && (!client || isFollowing())) return;
    if (pressed) keys.matchModifiers(event);
    this.#buttons ^= pressed | lifted;
    for (const [index, name] of BUTTONS.entries()) {
      const bit = BITS[name];
      if (!((pressed | lifted) & bit)) continue;
      const given = {
        action: pressed & bit ? "down" : "up",
        ...(index > 0 && { button: name }),
      } as const;
      inbox.add(() => this.#point(given, client));
    }
    if (pressed || lifted) return;
    this.#movement.x += event.movementX;
    this.#movement.y += event.movementY;
    inbox.add(() => this.#move(client), "mouse");
  }

  #leave(): void {
    const { inbox, devices, isFollowing } = this.#parts;
    if (this.#buttons === 0 && !isFollowing())
      inbox.add(() => devices.isPointerLocked || devices.leave());
  }

  #move(client: Point | undefined): void {
    const { devices } = this.#parts;
    const [x, y] = [Math.round(this.#movement.x), Math.round(this.#movement.y)];
    this.#movement = { x: 0, y: 0 };
    if (!devices.isPointerLocked || !devices.stateOf({ action: "move" }).point)
      this.#point({ action: "move" }, client);
    else if (x !== 0 || y !== 0) devices.turn(x, y);
  }

  #wheel(event: WheelEvent): void {
    const { inbox, scene, scrolling, keys } = this.#parts;
    const unit = WHEEL_UNITS[event.deltaMode] ?? 1;
    const [client, x, y] = [clientOf(event), event.deltaX * unit, event.deltaY * unit];
    const zooms = event.ctrlKey;
    keys.matchModifiers(event);
    inbox.add(() => {
      const isAllowed = this.#point({ action: "wheel", delta_x: x, delta_y: y }, client);
      if (isAllowed && !zooms) scrolling.scrollFrom(elementAt(scene, client), { x, y });
    });
  }

  #touch(event: PointerEvent): void {
    const { inbox, scene, scrolling } = this.#parts;
    const { type, pointerId } = event;
    const fingers = this.#fingers;
    const finger = [...fingers, undefined].indexOf(type === "pointerdown" ? undefined : pointerId);
    if (finger < 0 || finger >= LIMITS.input.fingers) return;
    const action = type === "pointerdown" ? "down" : type === "pointermove" ? "move" : "up";
    fingers[finger] = action === "up" ? undefined : pointerId;
    const given = { action, pointer_type: "touch", ...(finger > 0 && { finger }) } as const;
    const client = type === "pointercancel" ? undefined : clientOf(event);
    const deliver = (): void => {
      const from = this.#lastTouch;
      this.#lastTouch = client;
      if (!this.#point(given, client) || !from || !client) return;
      const below = elementAt(scene, client);
      if (lineageOf(below).every((each) => getComputedStyle(each).touchAction !== "none"))
        scrolling.scrollFrom(below, { x: from.x - client.x, y: from.y - client.y });
    };
    inbox.add(deliver, action === "move" ? `finger ${finger}` : undefined);
  }

  /** Where the canvas is can change until the frame, so `client` is only now made a point on it. */
  #point(
    given: PointerAction & { action: "move" | "down" | "up" | "wheel" },
    client: Point | undefined,
  ): boolean {
    const { devices, scene } = this.#parts;
    const resting = devices.stateOf(given).point;
    const isLocked = devices.isPointerLocked && given.pointer_type !== "touch";
    const area = gameArea(scene);
    // A drag can leave the window, where a simulated pointer would scroll to follow it.
    const within = (at: number, size: number): number => clamp(at, 0.01, size - 0.5);
    const point =
      !client || (isLocked && resting)
        ? resting
        : { x: within(client.x, innerWidth) - area.x, y: within(client.y, innerHeight) - area.y };
    return point !== undefined && devices.point(given.action, point, given);
  }
}

function clientOf({ clientX, clientY }: MouseEvent): Point {
  return { x: clientX, y: clientY };
}

function controlAt(target: Element | undefined): Control | undefined {
  return lineageOf(target).find(isControl);
}

/** A press whose default is prevented moves the focus neither into this frame nor out of the editor. */
function takeFocusBack(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && isIgnored(focused)) focused.blur();
  if (window !== window.top || focused instanceof HTMLIFrameElement) window.focus();
}

/** Not composed, so it never leaves the editor's shadow root. */
function privateCopyOf(event: Event): Event {
  const get = (_: object, name: string): unknown => name !== "composed" && Reflect.get(event, name);
  return new (event.constructor as typeof Event)(event.type, new Proxy({}, { get }));
}
