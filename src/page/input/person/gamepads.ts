import { GAMEPAD_AXES, GAMEPAD_BUTTONS } from "../../../protocol/input/gamepad.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { clamp, roundTo } from "../../../util/numbers.ts";
import type { Devices } from "../devices.ts";
import type { Inbox } from "./inbox.ts";

// Saved before it is patched to show the simulated pads.
const { getGamepads } = Navigator.prototype;

interface PadState {
  buttons: number[];
  axes: number[];
}

/** A person's gamepads. The browser sends no events of their buttons, so they are read on each frame. */
export class PersonGamepads {
  readonly #devices: Devices;
  readonly #known = new Map<number, PadState>();
  /** Reading throws in an iframe that may not use them. */
  #isAllowed = getGamepads !== undefined;

  constructor(inbox: Inbox, devices: Devices) {
    this.#devices = devices;
    inbox.listen(["gamepadconnected", "gamepaddisconnected"], (event) =>
      event.stopImmediatePropagation(),
    );
  }

  deliver(): void {
    const pads = this.#read();
    for (let pad = 0; pad < LIMITS.input.gamepads; pad++) {
      const [real, known] = [pads[pad], this.#known.get(pad)];
      if (real && known) this.#follow(pad, real, known);
      else if (real || known) {
        // Its buttons follow a frame later: engines miss one that is down as its pad connects.
        if (real) this.#known.set(pad, { buttons: [], axes: Array(GAMEPAD_AXES).fill(0) });
        else this.#known.delete(pad);
        this.#devices.gamepad({ action: real ? "connect" : "disconnect", pad });
      }
    }
  }

  #read(): (Gamepad | null)[] {
    try {
      return this.#isAllowed ? getGamepads.call(navigator) : [];
    } catch {
      this.#isAllowed = false;
      return [];
    }
  }

  #follow(pad: number, real: Gamepad, known: PadState): void {
    const axes = known.axes.map((_, axis) => hundredths(real.axes[axis]));
    if (`${axes}` !== `${known.axes}`) this.#devices.gamepad({ action: "press", axes, pad });
    known.axes = axes;
    for (const button of GAMEPAD_BUTTONS.keys()) {
      const value = hundredths(real.buttons[button]?.value);
      if (value === (known.buttons[button] ?? 0)) continue;
      known.buttons[button] = value;
      const part = value > 0 && value < 1 && { value };
      this.#devices.gamepad({ action: value > 0 ? "down" : "up", button, ...part, pad });
    }
  }
}

/** A stick at rest trembles by less than this, and would otherwise fill the record. */
function hundredths(value = 0): number {
  return clamp(roundTo(value, 2), -1, 1) || 0;
}
