import { unwrap } from "../../common/envelope.ts";
import { overlap, placedIn, relativeTo, snapped } from "../../common/rect.ts";
import { CommandError } from "../../protocol/command-error.ts";
import type { Pixels, Rect } from "../../protocol/image.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { IGNORE_ATTRIBUTE } from "../../protocol/page-names.ts";
import type { ScreenArea } from "../../protocol/wire.ts";
import type { Clock } from "../clock/clock.ts";
import type { ShadowRoots } from "../platform/shadow-roots.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import type { InputHold } from "./input-hold.ts";
import { contextLost } from "./readback.ts";
import { SourceImage } from "./source-image.ts";

interface Parts {
  clock: Clock;
  link: WorkerLink;
  shadowRoots: ShadowRoots;
  input: InputHold;
}

const IGNORED = `[${IGNORE_ATTRIBUTE}]`;
/**
 * Hides with a mask, since a change of opacity could start a transition. Dialogs and popovers are
 * named too, because an ancestor's mask does not reach the top layer.
 */
const STEADY_RULES = `
  ${IGNORED}, ${IGNORED} :is(:modal, :popover-open), ${IGNORED}::backdrop, ${IGNORED} ::backdrop {
    mask-image: linear-gradient(transparent, transparent) !important
  }
  :focus { caret-animation: manual !important }`;

/** Holds the game still while Playwright takes a screenshot of `rect` of the viewport. */
export function screenshotWithBrowser(
  parts: Parts,
  canvases: HTMLCanvasElement[],
  rect: Rect,
  covers: Rect,
): SourceImage {
  const shown = snapped(rect);
  const page = document.documentElement;
  // What lies outside the document is in no screenshot, and stays transparent.
  const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const whole = {
    x: -Math.round(scrollX),
    y: -Math.round(scrollY),
    width: Math.max(page.scrollWidth, innerWidth),
    height: Math.max(page.scrollHeight, innerHeight),
  };
  // An iframe shows no more than its viewport.
  const area = overlap(shown, window === window.top ? whole : viewport);
  if (!area) {
    throw new CommandError(
      "not_displayed",
      'The canvas lies outside the page. Use source "camera".',
    );
  }
  const { x, y, width, height } = area;
  const inView = x >= 0 && y >= 0 && x + width <= innerWidth && y + height <= innerHeight;
  const clip = inView ? area : { ...area, x: x + Math.round(scrollX), y: y + Math.round(scrollY) };
  const isViewport =
    inView && width === innerWidth && height === innerHeight && devicePixelRatio === 1;
  return new SourceImage(
    screenshot(parts, canvases, { clip, fullPage: !inView, isViewport }),
    placedIn(relativeTo(area, shown), covers),
  );
}

async function screenshot(
  { clock, link, shadowRoots, input }: Parts,
  canvases: HTMLCanvasElement[],
  area: ScreenArea,
): Promise<Pixels> {
  const checkContext = watchContexts(canvases);
  const releases = [steadyPage(shadowRoots.trees()), clock.hold(), input.hold(), checkContext];
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    const loading = clock.untilShown();
    if (loading) await loading;
    const tooLate = new Promise<never>((_, reject) => {
      const message = `The browser took over ${LIMITS.screenshotHoldMs} ms for its screenshot, so the game was released. Try via "html2canvas".`;
      timer = setTimeout(
        () => reject(new CommandError("timeout", message)),
        LIMITS.screenshotHoldMs,
      );
    });
    const served = link.call((bus) => bus.serve("screenshot", area));
    return { kind: "png", base64: unwrap(await Promise.race([served, tooLate])) as string };
  } finally {
    clearTimeout(timer);
    for (const release of releases) release();
  }
}

/** Returns a function that throws if a canvas has lost its picture meanwhile. */
function watchContexts(canvases: HTMLCanvasElement[]): () => void {
  const lost = new AbortController();
  const note = (): void => lost.abort(contextLost());
  for (const canvas of canvases) canvas.addEventListener("webglcontextlost", note);
  return () => {
    for (const canvas of canvases) canvas.removeEventListener("webglcontextlost", note);
    lost.signal.throwIfAborted();
  };
}

/**
 * Hides the editor, and stops the caret, which blinks on real time. An adopted sheet does not touch the
 * DOM, and no CSP forbids it.
 */
function steadyPage(trees: (Document | ShadowRoot)[]): () => void {
  const unsteady = trees.filter((tree) => tree.querySelector(`${IGNORED}, :focus`));
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STEADY_RULES);
  for (const tree of unsteady) tree.adoptedStyleSheets.push(sheet);
  return () => {
    for (const tree of unsteady)
      tree.adoptedStyleSheets = tree.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}
