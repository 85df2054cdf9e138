import type { Identity } from "../protocol/commands/target.ts";
import { h, setAttributes } from "./dom.ts";
import { iconButton } from "./icons.ts";
import { shield } from "./isolation.ts";
import { Outline } from "./outline.ts";
import type { Selection } from "./selection.ts";
import { queueHolder, type Session } from "./session.ts";

/** Selects an object by a click on the game. A clear sheet takes the click, so any engine is spared it. */
export class Picker {
  readonly button = iconButton("pick", "Pick an object", () => this.toggle(), "F4");
  /** It lies over the game and under the panels. */
  readonly element: HTMLElement;
  readonly #sheet = h("div", { class: "sheet", hidden: true });
  readonly #session: Session;
  readonly #selection: Selection;
  readonly #hovered: Outline;
  #pointer: MouseEvent | undefined;

  constructor(session: Session, selection: Selection) {
    const selected = new Outline(session, "selected");
    this.#session = session;
    this.#selection = selection;
    this.#hovered = new Outline(session, "hovered");
    const layers = [selected.element, this.#hovered.element, this.#sheet];
    this.element = h("div", { class: "overlay" }, ...layers);
    selection.changed.on(() => selected.follow(selection.object));

    const hover = session.watchScene(async (read) => {
      const pointer = this.#pointer;
      if (!pointer) return;
      const [reply] =
        (await read<{ objects: Identity[] }>("pick_gameobjects", [pointOf(pointer)])) ?? [];
      if (this.#pointer) this.#hovered.follow(reply?.success ? reply.result.objects[0] : undefined);
    });
    shield(this.#sheet);
    this.#sheet.addEventListener("pointermove", (event) => {
      this.#pointer = event;
      hover.now();
    });
    this.#sheet.addEventListener("pointerout", () => this.#forgetPointer());
    this.#sheet.addEventListener("click", (event) => this.#pick(event));
  }

  get isOn(): boolean {
    return !this.#sheet.hidden;
  }

  toggle(on = !this.isOn): void {
    this.#sheet.hidden = !on;
    setAttributes(this.button, { "aria-pressed": on });
    this.#session.onNotice(on ? "Click an object in the game. Escape cancels." : "", false);
    this.#forgetPointer();
  }

  #forgetPointer(): void {
    this.#pointer = undefined;
    this.#hovered.follow(undefined);
  }

  async #pick(click: MouseEvent): Promise<void> {
    const session = this.#session;
    const holder = queueHolder(await session.client.status());
    if (holder) return session.onNotice(`Nothing can be picked until ${holder} ends.`, true);
    const reply = await session.act<{ objects: Identity[] }>("pick_gameobjects", pointOf(click));
    if (!reply.success) return;
    const { objects } = reply.result;
    if (objects.length === 0) return session.onNotice("No object is drawn there.", false);
    this.toggle(false);
    this.#selection.select(objects[0], objects);
  }
}

function pointOf({ clientX, clientY }: MouseEvent): object {
  return { x: clientX, y: clientY, viewport: true, limit: 6 };
}
