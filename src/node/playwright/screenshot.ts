import type { Frame, Page } from "playwright-core";
import { LIMITS } from "../../protocol/limits.ts";
import type { ScreenArea } from "../../protocol/wire.ts";
import type { GameWindow } from "./game-frame.ts";
import { screenshotViewport } from "./viewport-screenshot.ts";

/** What the compositor shows in `area` of the game's frame, as a PNG in base64. */
export async function screenshot(page: Page, frame: Frame, area: ScreenArea): Promise<string> {
  const take = async ({ clip, fullPage }: ScreenArea): Promise<string> => {
    const options = { clip, fullPage, caret: "initial", timeout: LIMITS.screenshotHoldMs } as const;
    return (await page.screenshot(options)).toString("base64");
  };
  if (frame === page.mainFrame())
    return (area.isViewport && (await screenshotViewport(page, area.clip))) || take(area);
  const placed = await inTopFrame(page, frame, area);
  if (!placed.fullPage) return take(placed);

  // The browser does not paint an iframe of another origin while it is out of view.
  const scroll = ([left, top]: number[]): number[] => {
    const before = [scrollX, scrollY];
    scrollTo({ left, top, behavior: "instant" });
    return before;
  };
  const before = await page.evaluate(scroll, [placed.clip.x, placed.clip.y]);
  try {
    await frame.evaluate(() => (window as GameWindow).sameframe?.painted());
    return await take(await inTopFrame(page, frame, area));
  } finally {
    await page.evaluate(scroll, before);
  }
}

async function inTopFrame(page: Page, frame: Frame, { clip }: ScreenArea): Promise<ScreenArea> {
  const element = await frame.frameElement();
  const [box, inner, top] = await Promise.all([
    element.boundingBox(),
    element.evaluate((iframe: HTMLElement) => {
      const { paddingLeft, paddingTop } = getComputedStyle(iframe);
      return {
        x: iframe.clientLeft + Number.parseFloat(paddingLeft),
        y: iframe.clientTop + Number.parseFloat(paddingTop),
        width: iframe.offsetWidth,
        height: iframe.offsetHeight,
      };
    }),
    page.evaluate(() => ({ scrollX, scrollY, innerWidth, innerHeight })),
  ]).finally(() => element.dispose());
  if (!box) throw new Error('The game\'s iframe is not displayed. Use source "camera".');
  const [zoomX, zoomY] = [box.width / inner.width, box.height / inner.height];
  const x = Math.round(box.x + (inner.x + clip.x) * zoomX);
  const y = Math.round(box.y + (inner.y + clip.y) * zoomY);
  const [width, height] = [Math.round(clip.width * zoomX), Math.round(clip.height * zoomY)];
  const inView = x >= 0 && y >= 0 && x + width <= top.innerWidth && y + height <= top.innerHeight;
  if (inView) return { clip: { x, y, width, height }, fullPage: false };
  return { clip: { x: x + top.scrollX, y: y + top.scrollY, width, height }, fullPage: true };
}
