import { CommandError } from "../../protocol/command-error.ts";
import type { Capture } from "../../protocol/commands/capture.ts";
import type { Rect } from "../../protocol/image.ts";
import type { Clock } from "../clock/clock.ts";
import type { ShadowRoots } from "../platform/shadow-roots.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import type { CanvasReader, FramePixels } from "./canvas-reader.ts";
import { InputHold } from "./input-hold.ts";
import { screenshotWithBrowser } from "./screen-browser.ts";
import { screenshotWithHtml2canvas } from "./screen-dom.ts";
import type { SourceImage } from "./source-image.ts";

type Via = NonNullable<Capture["via"]>;

interface Parts {
  clock: Clock;
  link: WorkerLink;
  shadowRoots: ShadowRoots;
}

/** Takes the `screen` source: the canvas together with the DOM over and under it. */
export class Screenshotter {
  readonly #parts: Parts;
  readonly #reader: CanvasReader;
  readonly #input = new InputHold();

  constructor(parts: Parts, reader: CanvasReader) {
    this.#parts = parts;
    this.#reader = reader;
  }

  /** The way that was asked for, or else the best that this page has. */
  chooseVia(asked: Via | undefined): Via {
    if (this.#parts.link.services.includes("screenshot")) return asked ?? "browser";
    if (asked !== "browser") return "html2canvas";
    throw new CommandError(
      "no_browser",
      'via "browser" needs Playwright attached. Use via "html2canvas".',
    );
  }

  /** `area` is where the canvas is in the viewport. */
  take(via: Via, pixels: FramePixels, area: Rect, scale: number): SourceImage {
    const { clock, link, shadowRoots } = this.#parts;
    if (via === "html2canvas")
      return screenshotWithHtml2canvas({ shadowRoots, reader: this.#reader, pixels, area }, scale);
    const parts = { clock, link, shadowRoots, input: this.#input };
    return screenshotWithBrowser(parts, pixels.canvas, area);
  }
}
