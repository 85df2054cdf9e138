import type { Loads } from "../../loads.ts";
import { rest } from "../../rest.ts";
import { nextRender } from "../render-events.ts";
import type { RequestLink } from "./request-link.ts";

const KIND = "the file";

/**
 * Waits for what the browser loads by itself, with no event: the images, masks and fonts that styles
 * name, and the like. Only a screenshot needs them, so frames do not wait.
 */
export async function untilShown(loads: Loads, requests: RequestLink): Promise<void> {
  const holds = new Map<string, () => void>();
  // A lazy image begins to load in a task after the browser has seen it in view.
  if ([...document.images].some(({ loading, complete }) => loading === "lazy" && !complete)) {
    await nextRender();
    await nextRender();
  }
  do {
    await requests.asking;
    // Layout is what starts these loads.
    document.documentElement.getBoundingClientRect();
    const urls = (await requests.ask()).shown.filter((url) => !loads.ignores([KIND, url]));
    // One that has only just ended is not worth a rest.
    if (urls.some((url) => holds.has(url))) await rest();
    for (const url of urls) if (!holds.has(url)) holds.set(url, loads.hold([KIND, url]));
    for (const [url, release] of holds) if (!urls.includes(url) && holds.delete(url)) release();
  } while (holds.size > 0);
}
