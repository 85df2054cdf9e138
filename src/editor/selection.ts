import type { TypesOf } from "../client/caller.ts";
import type { Identity, Target } from "../protocol/commands/target.ts";
import { Signal } from "../util/signal.ts";
import type { Poll } from "./poll.ts";
import { tabState } from "./saved.ts";
import type { Reader, Session } from "./session.ts";

export type Located = TypesOf<"get_locator">["result"];

/** The selected object. Ids end with the page, so after a reload it is found again by its locator. */
export class Selection {
  /** Undefined stands for the game's exposed roots. */
  object: Identity | undefined;
  /** All that were under the click, if it was picked. */
  stack: Identity[] = [];
  readonly changed = new Signal();
  /** Tells of each reading of its locator. Undefined once the object is gone. */
  readonly located = new Signal<Located | undefined>();
  readonly #poll: Poll;
  #sought = (tabState.load("selection") ?? undefined) as Target | undefined;

  constructor(session: Session) {
    this.#poll = session.watchScene((read) => this.#locate(read));
  }

  select(object: Identity | undefined, stack: Identity[] = []): void {
    this.#sought = undefined;
    [this.object, this.stack] = [object, stack];
    tabState.save("selection", undefined);
    this.changed.emit();
    this.#poll.now();
  }

  async #locate(read: Reader): Promise<void> {
    const wanted = (): Target | undefined => this.object?.instanceId ?? this.#sought;
    const target = wanted();
    if (target === undefined) return this.located.emit(undefined);
    const [reply] = (await read<Located>("get_locator", [{ target }])) ?? [];
    if (!reply || target !== wanted()) return;
    if (reply.success) {
      tabState.save("selection", reply.result.target);
      const isFoundAgain = !this.object;
      this.object = reply.result.object;
      if (isFoundAgain) this.changed.emit();
    }
    this.located.emit(reply.success ? reply.result : undefined);
  }
}
