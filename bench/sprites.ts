import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { pixiGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { timed } from "./measure.ts";

const REST_MS = 50;
/** Playwright's clock runs a frame every 16 ms. */
const THEIR_FRAME_MS = 16;

interface Size {
  width: number;
  height: number;
}

/** A Pixi game of rotating sprites in four layers, of which `filters` are blurred. */
export function spritesGame(size: Size, sprites: number, filters = 0) {
  const script = `
    const layers = Array.from({ length: 4 }, () => app.stage.addChild(new PIXI.Container()));
    for (const layer of layers.slice(0, ${filters})) layer.filters = [new PIXI.BlurFilter({ quality: 2 })];
    const boxes = Array.from({ length: ${sprites} }, (_, index) =>
      box("", (index * 7919) % 0xffffff, (index * 131) % ${size.width}, (index * 71) % ${size.height}, 48, layers[index % 4]));
    app.ticker.add(() => { for (const square of boxes) square.rotation += 0.01; });
    state.score = 7;
    window.finish = () => app.renderer.gl.readPixels(0, 0, 1, 1, 6408, 5121, new Uint8Array(4));
    window.bareLoop = (frames) => { while (frames--) { app.ticker.lastTime = 0; app.ticker.update(16); } };
    window.mute = (on) => {
      const { gl } = app.renderer;
      for (const name of ["drawElements", "drawArrays", "clear"]) on ? (gl[name] = () => {}) : delete gl[name];
    };`;
  return pixiGame(script, { init: size });
}

export function runFor(page: Page, frames: number) {
  return page.clock.runFor(frames * THEIR_FRAME_MS);
}

export async function withTheirClock(lab: Lab, html: string, viewport: Size) {
  const page = await lab.browser.newPage({ viewport });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(lab.site.page(html));
  while (!(await page.evaluate("'finish' in window"))) await runFor(page, 1);
  return page;
}

/** Frames a second, up to when the GPU has finished. */
export async function rate(page: Page, frames: number, run: () => Promise<unknown>) {
  return (frames * 1000) / (await timed(() => run().then(() => page.evaluate("finish()"))));
}

/** The rate with draws muted by hand. The last frame is drawn, as it is on every other side. */
export function mutedRate(page: Page, frames: number, run: (frames: number) => Promise<unknown>) {
  return rate(page, frames, async () => {
    await page.evaluate("mute(true)");
    await run(frames - 1);
    await page.evaluate("mute(false)");
    await run(1);
  });
}

/** The browser goes on compositing after a capture, which must not fall to the next side. */
export function rested(work: () => Promise<unknown>) {
  return () => sleep(REST_MS).then(() => timed(work));
}
