import { toUint8Array } from "js-base64";
import type { Capture } from "../../protocol/commands/capture.ts";
import type { WaitResult } from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { button, h } from "../dom.ts";
import { pictureOf, type Shot, type Viewer } from "./viewer.ts";

/** The latest captures, newest first. */
export class Gallery {
  readonly element = h("div", {
    class: "gallery scrolls",
    "data-empty": "No captures yet. Use the camera buttons, capture_game_view or a wait's on_met.",
  });
  readonly #viewer: Viewer;
  readonly #onCount: (count: number) => void;
  readonly #shots: Shot[] = [];

  constructor(viewer: Viewer, onCount: (count: number) => void) {
    this.#viewer = viewer;
    this.#onCount = onCount;
  }

  /** A wait's capture is kept once, however often it is reported. */
  add({ base64, ...capture }: Capture, wait?: Partial<WaitResult>): Shot {
    const known = wait?.waitId && this.#find(wait.waitId);
    if (known) return known;
    const png = base64 && new Blob([toUint8Array(base64).slice()], { type: "image/png" });
    const cause = wait?.member ?? wait?.condition;
    const shot = { capture, url: png && URL.createObjectURL(png), waitId: wait?.waitId, cause };
    const caption = h("span", { class: "caption" }, h("b", {}, `frame ${capture.frame}`));
    caption.append(
      " ",
      h("span", { class: "dim" }, wait?.member?.split(".").at(-1) ?? cause ?? capture.source),
    );
    this.#shots.unshift(shot);
    this.element.prepend(
      button({ class: "shot", title: cause }, () => this.view(shot), pictureOf(shot), caption),
    );
    for (const { url } of this.#shots.splice(LIMITS.editor.captures)) {
      if (url) URL.revokeObjectURL(url);
      this.element.lastElementChild?.remove();
    }
    this.#onCount(this.#shots.length);
    return shot;
  }

  has(waitId: string): boolean {
    return this.#find(waitId) !== undefined;
  }

  viewOf(waitId: string): void {
    this.view(this.#find(waitId));
  }

  view(shot: Shot | undefined): void {
    if (shot && this.#shots.includes(shot)) this.#viewer.open(this.#shots, shot);
  }

  #find(waitId: string): Shot | undefined {
    return this.#shots.find((shot) => shot.waitId === waitId);
  }
}
