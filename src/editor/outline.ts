import type { Identity } from "../protocol/commands/target.ts";
import type { Rect } from "../protocol/image.ts";
import { h, setText } from "./dom.ts";
import { nameOf } from "./panels/tree-rows.ts";
import type { Poll } from "./poll.ts";
import type { Reader, Session } from "./session.ts";

/** About a frame, so that it keeps up with an object that moves. */
const FOLLOW_MS = 16;
/** The height of the toolbar and of the tag. */
const ROOM_FOR_TAG = 64;

/** A box over one of the game's objects. It is a part of the editor, so no capture has it. */
export class Outline {
  readonly element: HTMLElement;
  readonly #tag = h("span");
  readonly #poll: Poll;
  #id: number | undefined;

  constructor(session: Session, kind: "selected" | "hovered") {
    this.element = h("div", { class: `outline ${kind}`, hidden: true }, this.#tag);
    const isMoving = (): boolean => this.#id !== undefined && !session.standsStill;
    this.#poll = session.watchScene(
      (read) => this.#load(read),
      () => (isMoving() ? FOLLOW_MS : undefined),
    );
  }

  follow(object: Identity | undefined): void {
    if (object?.instanceId === this.#id) return;
    this.#id = object?.instanceId;
    if (!object) this.element.hidden = true;
    this.#poll.now();
  }

  async #load(read: Reader): Promise<void> {
    const target = this.#id;
    if (target === undefined) return;
    const [reply] =
      (await read<{ objects: (Identity & { box?: Rect })[] }>("find_gameobjects", [
        { target, viewport: true },
      ])) ?? [];
    if (target !== this.#id) return;
    const [object] = reply?.success ? reply.result.objects : [];
    this.element.hidden = !object?.box;
    if (!object?.box) return;
    const { x, y, width, height } = object.box;
    setText(this.#tag, nameOf(object));
    this.element.classList.toggle("tag-below", y < ROOM_FOR_TAG);
    this.element.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
  }
}
