import type { Clock } from "../../clock/clock.ts";
import { isIgnored } from "../../platform/shadow-roots.ts";
import { lineageOf } from "../../scene/stage-dom.ts";

interface Item {
  deliver(): void;
  /** An item takes the place of the last one if they have the same. */
  kind: string | undefined;
}

/** Takes a person's events before any listener of the game's, and keeps them for the next frame. */
export class Inbox {
  readonly #clock: Clock;
  readonly #items: Item[] = [];

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get isEmpty(): boolean {
    return this.#items.length === 0;
  }

  /**
   * `take` gets each trusted event, with its innermost target. Those that a script's call causes,
   * such as the `input` of an edit, are trusted too, and are left alone during a frame.
   */
  listen<Type extends Event>(
    types: string[],
    take: (event: Type, target: Element | undefined) => void,
  ): void {
    const listener = (event: Event): void => {
      if (!event.isTrusted || this.#clock.fixedStep.inGame) return;
      const [target] = event.composedPath();
      take(event as Type, target instanceof Element ? target : undefined);
    };
    for (const type of types)
      window.addEventListener(type, listener, { capture: true, passive: false });
  }

  add(deliver: () => void, kind?: string): void {
    if (kind && this.#items.at(-1)?.kind === kind) this.#items.pop();
    this.#items.push({ deliver, kind });
  }

  deliver(): void {
    for (const { deliver } of this.#items.splice(0)) deliver();
  }
}

/** Whether it is in the editor, or in anything else that is no part of the game. */
export function isOutsideGame(target: Element | undefined): boolean {
  return lineageOf(target).some(isIgnored);
}
