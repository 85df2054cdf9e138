import type { Loads } from "../../loads.ts";
import { rest } from "../../rest.ts";
import { shortUrl } from "../loads/promises.ts";
import { nextRender } from "../render-events.ts";
import type { RequestLink } from "./request-link.ts";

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
    const labels = (await requests.ask()).shown
      .map(shortUrl)
      .filter((label) => !loads.abandoned.has(label));
    // One that has only just ended is not worth a rest.
    if (labels.some((label) => holds.has(label))) await rest();
    for (const label of labels) if (!holds.has(label)) holds.set(label, loads.hold(label));
    for (const [label, release] of holds)
      if (!labels.includes(label) && holds.delete(label)) release();
  } while (holds.size > 0);
}
