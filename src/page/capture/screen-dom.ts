import html2canvas from "html2canvas";
import { CommandError } from "../../protocol/command-error.ts";
import type { Pixels, Rect } from "../../protocol/image.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { IGNORE_ATTRIBUTE } from "../../protocol/page-names.ts";
import { clip } from "../../util/text.ts";
import { Cloning } from "./dom/cloning.ts";
import type { CloneContext } from "./dom/context.ts";
import { SourceImage } from "./source-image.ts";

type Config = NonNullable<Parameters<typeof html2canvas>[2]>;

const ADVICE = 'Use via "browser", which needs Playwright.';

/** Draws the DOM in `area` of the viewport. The DOM is cloned before this returns. */
export function screenshotWithHtml2canvas(
  page: Omit<CloneContext, "missing">,
  covers: Rect,
  scale: number,
): SourceImage {
  const { area } = page;
  const missing = new Set<string>();
  const cloning = new Cloning({ ...page, missing });
  const signal = AbortSignal.timeout(LIMITS.html2canvasMs);
  // The clone's iframe is in here, where the game's selectors and `window.frames` do not find it.
  const host = document.createElement("div");
  host.setAttribute(IGNORE_ATTRIBUTE, "");
  host.style.cssText = "all: unset !important; display: contents !important";
  const iframeContainer = host.attachShadow({ mode: "closed" });
  document.documentElement.append(host);
  // What the browser paints behind a page that has no background.
  host.style.setProperty("color", "Canvas", "important");
  const backgroundColor = styleOf(host).color;
  // An iframe takes its element's scheme for the user's preference.
  host.style.setProperty("color-scheme", "light dark", "important");
  const cspNonce = document.querySelector<HTMLElement>("style[nonce], link[nonce]")?.nonce;

  // html2canvas gets the clone's `document` and `Image`. The game's own would count as its loads.
  const view = { document, location, devicePixelRatio, getComputedStyle: styleOf, Image };
  const onclone = (clone: Document): Promise<void> => {
    view.document = clone;
    view.Image = (clone.defaultView as typeof window).Image;
    return cloning.applyFixes(clone);
  };
  const drawing = cloning.during(() =>
    html2canvas(
      document.documentElement,
      {
        ...area,
        x: area.x + scrollX,
        y: area.y + scrollY,
        scale,
        signal,
        iframeContainer,
        onclone,
        removeContainer: false,
        logging: false,
        useCORS: true,
        backgroundColor,
        onError: ({ message }) =>
          missing.add(/https?:[^\s?]+(?<!:)/.exec(message)?.[0] ?? "an image"),
      },
      // The nonce goes here because html2canvas refuses a short one among its options.
      { window: view, cspNonce } as unknown as Config,
    ),
  );

  async function pixels(): Promise<Pixels> {
    try {
      const bitmap = await createImageBitmap(await drawing);
      const named = clip([...missing].join(", "), 300);
      if (named) image.warnings.push(`html2canvas could not draw ${named}. ${ADVICE}`);
      return { kind: "bitmap", bitmap };
    } catch (thrown) {
      if (!signal.aborted) throw thrown;
      const message = `html2canvas took over ${LIMITS.html2canvasMs} ms. An image, a font or a style sheet may be slow to load. ${ADVICE}`;
      throw new CommandError("timeout", message);
    } finally {
      host.remove();
    }
  }
  const image = new SourceImage(pixels(), covers);
  return image;
}

function styleOf(element: Element): CSSStyleDeclaration {
  return getComputedStyle(element);
}
