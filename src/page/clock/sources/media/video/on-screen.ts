import type { ShadowRoots } from "../../../../platform/shadow-roots.ts";
import { nextRender } from "../../render-events.ts";
import type { Pictures } from "./pictures.ts";

const TRIES = 2;

/**
 * A promise that the videos in the page have their pictures on the screen. Chromium drops a picture
 * that comes before it has shown the last, and tells nobody. So each is sent again after a rest.
 */
export function showOnScreen(roots: ShadowRoots, pictures: Pictures): Promise<void> | undefined {
  const videos = roots.queryAll("video");
  const sought = videos
    .flatMap((video) => pictures.of(video) ?? [])
    .filter(({ count }) => count > 1);
  const rest = (): Promise<void> => nextRender().then(() => nextRender());
  async function show(): Promise<void> {
    for (let left = TRIES; left > 0; left--) {
      await rest();
      for (const picture of sought) await pictures.refresh(picture);
    }
    await rest();
  }
  return sought.length > 0 ? show() : undefined;
}
