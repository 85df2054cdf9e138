import type { Point } from "../../protocol/input/actions.ts";
import type { Clock } from "../clock/clock.ts";
import type { Scene } from "../scene/scene.ts";
import { elementAt, focusedElement, reveal } from "../scene/stage-dom.ts";
import { elementByAddress } from "./element-address.ts";

export const BUBBLING = { bubbles: true, cancelable: true, composed: true } as const;

declare const InputDeviceCapabilities:
  | (new (init: {
      firesTouchEvents: boolean;
    }) => object)
  | undefined;

/** The `sourceCapabilities` by which pages tell a mouse from a tap. Only Chromium has them. */
export function sourceOf(firesTouchEvents: boolean): UIEventInit {
  if (typeof InputDeviceCapabilities === "undefined") return {};
  return { sourceCapabilities: new InputDeviceCapabilities({ firesTouchEvents }) } as UIEventInit;
}

/** The page as the keyboard and the pointers see it: where their events go, and what time it is. */
export class InputPage {
  readonly #clock: Clock;
  readonly #scene: Scene;

  constructor({ clock, scene }: { clock: Clock; scene: Scene }) {
    this.#clock = clock;
    this.#scene = scene;
  }

  now(): number {
    return this.#clock.time.now();
  }

  /**
   * Stamps the event with game time, and with `fields` that its constructor cannot set. False if a
   * listener prevented its default.
   */
  dispatch(target: EventTarget, event: Event, fields?: object): boolean {
    for (const [name, value] of Object.entries({ timeStamp: this.now(), ...fields }))
      Object.defineProperty(event, name, { value, enumerable: true });
    return target.dispatchEvent(event);
  }

  focused(): Element {
    return focusedElement(this.#scene);
  }

  /** In the document and in every shadow root. */
  queryAll<Found extends Element>(selector: string): Found[] {
    return this.#scene.shadowRoots.queryAll(selector);
  }

  /** The element that a timeline's event names. */
  find(address: string): Element {
    return elementByAddress(this.#scene.shadowRoots, address);
  }

  /** Where a point of the canvas is in the viewport. Scrolls the page if it is outside. */
  reveal(point: Point): Point {
    return reveal(this.#scene, point);
  }

  elementAt(client: Point): Element {
    const scene = this.#scene;
    return elementAt(scene, client) ?? scene.engines.canvas() ?? document.documentElement;
  }

  /** Runs `letGo`, and keeps the game's engine from making clicks of the events that it sends. */
  withoutClicks(letGo: () => void): void {
    this.#scene.engines.withoutClicks(letGo);
  }
}
