import type { Frame, Page } from "playwright-core";
import type { LinkState } from "../../protocol/wire.ts";
import { within } from "../within.ts";
import { unreported } from "./unreported.ts";

const ANSWER_MS = 1000;

/** A function that runs there uses no other global, since the game may have replaced it. */
export type GameWindow = { sameframe?: { link: LinkState; painted(): Promise<void> } };

/** Null if the page has no runtime, and undefined if it does not answer. */
export type RuntimeState = LinkState | null | undefined;

/**
 * Rejects unless `expression` is truthy. Playwright packs a result with the page's own `Map`, and
 * gives undefined if the game has replaced that, so only a throw is sure to come back.
 */
export async function requireInFrame(frame: Frame, expression: string): Promise<void> {
  await frame.evaluate(`(${expression}) || null.missing`);
}

/** The frame that the runtime is in. `iframe` is the option of that name. */
export async function gameFrame(page: Page, iframe?: string): Promise<Frame | undefined> {
  if (iframe === undefined) return page.mainFrame();
  const asked = page.frames().map(async (frame) => {
    await requireInFrame(frame, "window.sameframe?.link && true");
    return frame;
  });
  return Promise.any(asked).catch(() => undefined);
}

/** Asks the main thread, for when there is no worker to ask. */
export function runtimeState(page: Page, iframe?: string): Promise<RuntimeState> {
  const inFrame = (): LinkState | null => {
    const link = (window as GameWindow).sameframe?.link;
    return link ? { pageId: link.pageId, failure: link.failure } : null;
  };
  const read = unreported(
    page,
    async () => (await gameFrame(page, iframe))?.evaluate(inFrame) ?? null,
  );
  return within(
    ANSWER_MS,
    read.catch(() => undefined),
  );
}
