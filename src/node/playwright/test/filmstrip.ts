import { html } from "hono/html";
import type { Page } from "playwright-core";
import type { Capture } from "../../../protocol/commands/capture.ts";

/** How many frames before the failure each picture is: close together near it, and five seconds in all. */
const FRAMES_BEFORE = [300, 120, 60, 30, 15, 5, 2, 1, 0];

/** The frames that show what led to `last`, oldest first. */
export function filmstripFrames(last: number): number[] {
  return [...new Set(FRAMES_BEFORE.map((before) => Math.max(1, last - before)))];
}

/** Lays the pictures out in a blank page, and gives that as a PNG. `ending` is the last one's caption. */
export async function drawFilmstrip(
  page: Page,
  pictures: Capture[],
  ending: string,
): Promise<Buffer> {
  const cells = pictures.map(({ frame, base64 }, index) => {
    const caption = `Frame ${frame}${index === pictures.length - 1 ? `: ${ending}` : ""}`;
    return html`<div>${caption}<img src="data:image/png;base64,${base64}"></div>`;
  });
  await page.setContent(
    `${await html`<style>
    body { display: inline-grid; grid-template-columns: repeat(3, 400px); margin: 0; background: #14161f }
    div { padding: 6px; font: bold 14px/22px monospace; color: #c9cede }
    div:last-child { color: #14161f; background: #ffc933 }
    img { display: block; width: 100% }
  </style>${cells}`}`,
  );
  return page.locator("body").screenshot({ scale: "css" });
}
