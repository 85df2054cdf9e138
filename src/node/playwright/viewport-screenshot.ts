import type { CDPSession, Page } from "playwright-core";
import type { Size } from "../../protocol/image.ts";
import { pngSize } from "../../util/png-size.ts";

const sessions = new WeakMap<Page, Promise<CDPSession | undefined>>();

/**
 * The viewport as a PNG in base64, from Chromium's quick encoder, which `page.screenshot` does not
 * use. Undefined if the browser has no such image of that size. It cannot take a clip: from a second
 * session, that would undo Playwright's emulation of the viewport.
 */
export async function screenshotViewport(page: Page, size: Size): Promise<string | undefined> {
  const opening =
    sessions.get(page) ??
    page
      .context()
      .newCDPSession(page)
      .catch(() => undefined);
  sessions.set(page, opening);
  const shot = await (await opening)?.send("Page.captureScreenshot", { optimizeForSpeed: true });
  if (!shot) return undefined;
  const { width, height } = pngSize(shot.data);
  if (width === size.width && height === size.height) return shot.data;
  // A window on a dense display has more pixels than the page is told of, and will have next time.
  sessions.set(page, Promise.resolve(undefined));
  return undefined;
}
