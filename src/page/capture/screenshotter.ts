import { placedIn } from "../../common/rect.ts";
import { CommandError } from "../../protocol/command-error.ts";
import type { Capture } from "../../protocol/commands/capture.ts";
import type { Rect } from "../../protocol/image.ts";
import type { Clock } from "../clock/clock.ts";
import type { ShadowRoots } from "../platform/shadow-roots.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import type { CanvasReader } from "./canvas-reader.ts";
import { InputHold } from "./input-hold.ts";
import type { Picture } from "./picture-reader.ts";
import { screenshotWithBrowser } from "./screen-browser.ts";
import { screenshotWithHtml2canvas } from "./screen-dom.ts";
import type { SourceImage } from "./source-image.ts";

type Via = NonNullable<Capture["via"]>;

interface Parts {
  clock: Clock;
  link: WorkerLink;
  shadowRoots: ShadowRoots;
}

/** Takes the `screen` source: the canvases together with the DOM over and under them. */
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

  /** `part` is in fractions of the picture's area. */
  take(via: Via, { area: whole, layers }: Picture, part: Rect, scale: number): SourceImage {
    const { clock, link, shadowRoots } = this.#parts;
    const area = placedIn(part, whole);
    if (via === "html2canvas") {
      const page = { shadowRoots, reader: this.#reader, layers, area };
      return screenshotWithHtml2canvas(page, part, scale);
    }
    const canvases = layers.map(({ canvas }) => canvas);
    return screenshotWithBrowser(
      { clock, link, shadowRoots, input: this.#input },
      canvases,
      area,
      part,
    );
  }
}
