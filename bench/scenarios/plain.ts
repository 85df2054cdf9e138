import type { Page } from "playwright-core";

// Plain Playwright at its most repeatable: its own clock, a seeded Math.random, one frame at a time.

async function start(page: Page, url: string, button: { x: number; y: number }) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1000);
  await page.addInitScript(() => {
    let seed = 1;
    Math.random = () => {
      seed = (seed * 16807) % 2147483647;
      return seed / 2147483647;
    };
    window.__PIXI_APP_INIT__ = (app) => Object.assign(window, { app });
  });
  await page.goto(url);
  await page.locator("canvas").waitFor();
  await page.clock.runFor(32);
  await page.mouse.click(button.x, button.y);
}

async function frameOn(page: Page, holds: () => unknown) {
  while (!(await page.evaluate(holds))) await page.clock.runFor(16);
  return page.screenshot();
}

export async function boss(page: Page, url: string) {
  await start(page, url, { x: 370, y: 380 });
  return frameOn(page, () => app.stage.getChildByLabel("Boss", true)?.IsActivated);
}

export async function flash(page: Page, url: string) {
  await start(page, url, { x: 590, y: 380 });
  return frameOn(page, () => app.stage.getChildByLabel("HitFlash", true)?.visible);
}

export async function victory(page: Page, url: string) {
  await start(page, url, { x: 590, y: 380 });
  return frameOn(page, () => app.stage.getChildByLabel("Result", true)?.visible);
}
