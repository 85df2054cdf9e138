import { GAMEPAD_AXES, GAMEPAD_BUTTONS, type GamepadAction } from "../../protocol/input/gamepad.ts";
import { around } from "../platform/patch.ts";
import type { InputPage } from "./input-page.ts";

const ID = "sameframe gamepad (STANDARD GAMEPAD)";
/** Chromium counts a trigger as pressed from here on. */
const PRESSED_FROM = 30 / 255;

interface Pad {
  buttons: number[];
  axes: number[];
}

/** Simulated gamepads. Each takes the place of the real one with its index, while it is connected. */
export class Gamepads {
  readonly #page: InputPage;
  readonly #pads = new Map<number, Pad>();

  /** With `hidesReal`, the game sees no real pad at all. */
  constructor(page: InputPage, hidesReal: boolean) {
    this.#page = page;
    around(Navigator.prototype, "getGamepads", (call) => {
      const real = call() as (Gamepad | null)[];
      const list = hidesReal ? real.map((): Gamepad | null => null) : real;
      for (const [index, pad] of this.#pads) {
        while (list.length < index) list.push(null);
        list[index] = this.#snapshot(index, pad);
      }
      return list;
    });
  }

  get isHeld(): boolean {
    return [...this.#pads.values()].some(({ buttons, axes }) =>
      [...buttons, ...axes].some(Boolean),
    );
  }

  /** Whether this action would connect its pad as well as use it. */
  wouldConnect({ action, pad = 0 }: GamepadAction): boolean {
    return !this.#pads.has(pad) && action !== "connect" && action !== "disconnect";
  }

  apply({ action, button, value = 1, axes, pad: index = 0 }: GamepadAction): void {
    const known = this.#pads.get(index);
    if (action === "disconnect") {
      this.#pads.delete(index);
      if (known) this.#announce("gamepaddisconnected", index, known);
      return;
    }
    const pad = known ?? { buttons: GAMEPAD_BUTTONS.map(() => 0), axes: allAxes([]) };
    if (axes) pad.axes = allAxes(axes);
    if (button !== undefined) {
      const at = typeof button === "number" ? button : GAMEPAD_BUTTONS.indexOf(button);
      pad.buttons[at] = action === "up" ? 0 : value;
    }
    this.#pads.set(index, pad);
    if (!known) this.#announce("gamepadconnected", index, pad);
  }

  release(): void {
    for (const { buttons, axes } of this.#pads.values()) {
      buttons.fill(0);
      axes.fill(0);
    }
  }

  #announce(type: string, index: number, pad: Pad): void {
    // The event's constructor takes only a real gamepad.
    const event = Object.setPrototypeOf(new Event(type), GamepadEvent.prototype);
    this.#page.dispatch(window, event, { gamepad: this.#snapshot(index, pad) });
  }

  #snapshot(index: number, { buttons, axes }: Pad): Gamepad {
    return instanceOf(Gamepad, {
      id: ID,
      index,
      connected: this.#pads.has(index),
      // As from a pad that reports all the time. Phaser ignores a state older than its own pad object.
      timestamp: this.#page.now(),
      mapping: "standard",
      axes: [...axes],
      buttons: buttons.map((value) =>
        instanceOf(GamepadButton, { pressed: value > PRESSED_FROM, touched: value > 0, value }),
      ),
      vibrationActuator: null,
    });
  }
}

function allAxes(given: number[]): number[] {
  return Array.from({ length: GAMEPAD_AXES }, (_, at) => given[at] ?? 0);
}

/** A script cannot construct these classes. The fields hide the prototype's getters. */
function instanceOf<Instance>(type: { prototype: Instance }, fields: object): Instance {
  return Object.setPrototypeOf(fields, type.prototype as object);
}
