import type { Capture } from "../../protocol/commands/capture.ts";
import { h, onKeys, setAttributes, setText } from "../dom.ts";
import { iconButton } from "../icons.ts";

export interface KeptCapture {
  capture: Omit<Capture, "base64">;
  /** Absent if the capture went to a file alone. */
  url?: string;
  waitId?: string;
  /** The condition that set it off. */
  cause?: string;
}

export function imageOf({ url, capture }: KeptCapture): HTMLElement {
  if (url) return h("img", { class: "picture", src: url, alt: `${capture.source} capture` });
  return h("span", { class: "picture saved mono" }, `Saved to ${capture.savedPath}`);
}

/**
 * One capture, as large as the window allows. It is no `<dialog>`, since the top layer would stay
 * visible when the editor is hidden for a screenshot.
 */
export class Viewer {
  readonly element = h("div", {
    class: "viewer",
    role: "dialog",
    "aria-modal": true,
    "aria-label": "Capture",
    tabindex: -1,
    hidden: true,
  });
  readonly #behind: HTMLElement;
  readonly #title = h("b");
  readonly #facts = h("span", { class: "facts dim" });
  readonly #download = h("a", { class: "small" }, "Download");
  readonly #canvas = h("div", { class: "viewer-picture" });
  #captures: readonly KeptCapture[] = [];
  #shown: KeptCapture | undefined;
  #opener: Element | null = null;

  constructor(behind: HTMLElement) {
    this.#behind = behind;
    const turn = (by: number) => (): void =>
      this.#show(this.#captures[this.#captures.indexOf(this.#shown as KeptCapture) + by]);
    const newer = iconButton("chevron", "Newer capture", turn(-1));
    newer.classList.add("mirrored");
    const older = iconButton("chevron", "Older capture", turn(1));
    const close = iconButton("close", "Close", () => this.#close());
    const controls = [this.#download, newer, older, close];
    this.element.append(h("header", {}, this.#title, this.#facts, ...controls), this.#canvas);
    this.#canvas.addEventListener(
      "click",
      ({ target }) => target === this.#canvas && this.#close(),
    );
    const first = (): HTMLElement => (this.#download.hidden ? newer : this.#download);
    onKeys(this.element, {
      Escape: () => this.#close(),
      ArrowLeft: turn(-1),
      ArrowRight: turn(1),
      Tab: () => close.matches(":focus") && first().focus(),
      "Shift+Tab": () =>
        (first().matches(":focus") || this.element.matches(":focus")) && close.focus(),
    });
  }

  open(captures: readonly KeptCapture[], kept: KeptCapture): void {
    this.#captures = captures;
    this.#opener = (this.element.getRootNode() as ShadowRoot).activeElement;
    this.#show(kept);
    this.element.hidden = false;
    this.#behind.inert = true;
    this.element.focus();
  }

  #show(kept: KeptCapture | undefined): void {
    if (!kept) return;
    const { frame, source, via, width, height, absolutePath } = kept.capture;
    this.#shown = kept;
    setText(this.#title, `Frame ${frame}`);
    const facts = [kept.cause, source, via, `${width}×${height}`, absolutePath];
    setText(this.#facts, facts.filter(Boolean).join(" · "));
    const download = `frame-${frame}-${source}.png`;
    setAttributes(this.#download, { href: kept.url, download, hidden: !kept.url });
    this.#canvas.replaceChildren(imageOf(kept));
  }

  #close(): void {
    this.element.hidden = true;
    this.#behind.inert = false;
    (this.#opener as HTMLElement | null)?.focus();
  }
}
