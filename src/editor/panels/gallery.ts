import { toUint8Array } from "js-base64";
import type { Capture } from "../../protocol/commands/capture.ts";
import type { WaitResult } from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { button, h } from "../dom.ts";
import { imageOf, type KeptCapture, type Viewer } from "./viewer.ts";

/** The latest captures, newest first. */
export class Gallery {
  readonly element = h("div", {
    class: "gallery scrolls",
    "data-empty": "No captures yet. Use the camera buttons, capture_game_view or a wait's on_met.",
  });
  readonly #viewer: Viewer;
  readonly #onCount: (count: number) => void;
  readonly #captures: KeptCapture[] = [];

  constructor(viewer: Viewer, onCount: (count: number) => void) {
    this.#viewer = viewer;
    this.#onCount = onCount;
  }

  /** A wait's capture is kept once, however often it is reported. */
  add({ base64, ...capture }: Capture, wait?: Partial<WaitResult>): KeptCapture {
    const known = wait?.met ? this.#keptAlready(capture, wait.waitId) : undefined;
    if (known) return Object.assign(known, { waitId: known.waitId ?? wait?.waitId });
    const png = base64 && new Blob([toUint8Array(base64).slice()], { type: "image/png" });
    const cause = wait?.member ?? wait?.condition;
    const kept = { capture, url: png && URL.createObjectURL(png), waitId: wait?.waitId, cause };
    const caption = h("span", { class: "caption" }, h("b", {}, `frame ${capture.frame}`));
    caption.append(
      " ",
      h("span", { class: "dim" }, wait?.member?.split(".").at(-1) ?? cause ?? capture.source),
    );
    this.#captures.unshift(kept);
    this.element.prepend(
      button({ class: "thumbnail", title: cause }, () => this.view(kept), imageOf(kept), caption),
    );
    for (const { url } of this.#captures.splice(LIMITS.editor.captures)) {
      if (url) URL.revokeObjectURL(url);
      this.element.lastElementChild?.remove();
    }
    this.#onCount(this.#captures.length);
    return kept;
  }

  has(waitId: string): boolean {
    return this.#find(waitId) !== undefined;
  }

  viewOf(waitId: string): void {
    this.view(this.#find(waitId));
  }

  view(kept: KeptCapture | undefined): void {
    if (kept && this.#captures.includes(kept)) this.#viewer.open(this.#captures, kept);
  }

  /** A synchronous wait has an id in the list of waits but none in its own answer. */
  #keptAlready({ frame, bytes }: KeptCapture["capture"], waitId?: string): KeptCapture | undefined {
    return this.#captures.find((kept) =>
      waitId && kept.waitId
        ? kept.waitId === waitId
        : kept.cause !== undefined && kept.capture.frame === frame && kept.capture.bytes === bytes,
    );
  }

  #find(waitId: string): KeptCapture | undefined {
    return this.#captures.find((kept) => kept.waitId === waitId);
  }
}
