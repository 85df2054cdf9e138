import { lineageOf } from "../scene/stage-dom.ts";

const ONE_ELEMENT = { bubbles: false, cancelable: false, composed: false };

type Send = (type: string, target: Node, init: MouseEventInit) => unknown;

/** The element that a pointer is over, and the out, leave, over and enter events when that changes. */
export class Hover {
  readonly #prefix: "pointer" | "mouse";
  /** The element and its ancestors, up to the document. */
  #lineage: Node[] = [];

  constructor(prefix: "pointer" | "mouse") {
    this.#prefix = prefix;
  }

  moveTo(element: Element | undefined, send: Send): void {
    const [prefix, before] = [this.#prefix, this.#lineage];
    const [previous] = before;
    if (previous === element) return;
    const after: Node[] = element ? [...lineageOf(element), document] : [];
    this.#lineage = after;
    const left = before.filter((each) => each.isConnected && !after.includes(each));
    const entered = after.filter((each) => !before.includes(each)).reverse();
    const [leaving, entering] = [{ relatedTarget: element }, { relatedTarget: previous }];
    if (previous?.isConnected) send(`${prefix}out`, previous, leaving);
    for (const each of left) send(`${prefix}leave`, each, { ...ONE_ELEMENT, ...leaving });
    if (element) send(`${prefix}over`, element, entering);
    for (const each of entered) send(`${prefix}enter`, each, { ...ONE_ELEMENT, ...entering });
  }
}
