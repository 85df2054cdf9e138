import type { ControlChange } from "../../../protocol/input/page-events.ts";
import type { Clock } from "../../clock/clock.ts";
import type { Scene } from "../../scene/scene.ts";
import { focusedElement } from "../../scene/stage-dom.ts";
import { type Control, isControl, isTyped, selectionOf, valueOfControl } from "../controls.ts";
import type { Devices } from "../devices.ts";
import { addressOf } from "../element-address.ts";
import { SecretFields } from "../secret-fields.ts";
import { type Inbox, isOutsideGame } from "./inbox.ts";

type EventName = NonNullable<ControlChange["events"]>[number];

interface ControlsParts {
  clock: Clock;
  scene: Scene;
  inbox: Inbox;
  devices: Devices;
}

/**
 * What the browser does to a control for a person: a paste, a slider's drag, a choice from a list.
 * The control has changed by the time that we hear of it, so that goes first among a frame's input.
 */
export class PersonControls {
  readonly #parts: ControlsParts;
  /** Those that may have changed since the last frame, and the events that the game is owed. */
  readonly #touched = new Map<Control, Set<EventName>>();
  readonly #secrets = new SecretFields();

  constructor(parts: ControlsParts) {
    this.#parts = parts;
    const { inbox, clock } = parts;
    inbox.listen(["paste", "drop"], ({ type }, target) => {
      // What either puts into a control is recorded as that control's change.
      if (!isOutsideGame(target) && !isControl(target))
        clock.report("input", `a person's ${type} onto the page is not recorded`);
    });
    inbox.listen(["input", "change"], (event, target) => {
      if (!target || isOutsideGame(target)) return;
      if (this.isSecret(target))
        clock.report("input", "what a person types into a password field is not recorded");
      else if (isControl(target)) this.#take(event, target);
      else if (target.matches(":read-write, [type=file i]"))
        clock.report(
          "input",
          "a person's paste into an editable element, or choice of a file, is not recorded",
        );
    });
  }

  /** What is typed into such a field goes straight to the page, and is never seen by the record. */
  isSecret(target: Element | undefined): boolean {
    return this.#secrets.has(target);
  }

  touched(control: Control): Set<EventName> {
    const events = this.#touched.get(control) ?? new Set();
    this.#touched.set(control, events);
    return events;
  }

  deliver(): void {
    const { devices, scene } = this.#parts;
    for (const [control, events] of this.#touched) {
      this.#touched.delete(control);
      if (!control.isConnected) continue;
      const isOpen = !this.isSecret(control);
      const selection = isOpen && selectionOf(control);
      devices.control({
        element: addressOf(control),
        ...(focusedElement(scene) === control && { focus: true }),
        ...(isOpen && events.size > 0 && { value: valueOfControl(control), events: [...events] }),
        ...(selection && { selection }),
      });
    }
  }

  #take(event: Event, control: Control): void {
    const isLeft = isTyped(control) || focusedElement(this.#parts.scene) !== control;
    // The `change` of a field that is being left comes by itself in a replay too.
    if (event.type === "change" && isLeft && control.matches(":read-write")) return;
    event.stopImmediatePropagation();
    this.touched(control).add(event.type as EventName);
  }
}
