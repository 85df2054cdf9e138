import type { Page } from "playwright-core";
import { attach, type Condition } from "sameframe/playwright";

async function frameOn(page: Page, url: string, button: string, condition: Condition) {
  const game = await attach(page, { clock: "stepped" });
  await game.goto(url);
  await game.getByText(button).click();
  const on_met = { capture: { source: "screen" } } as const;
  const { capture } = await game.waitFor(condition, { tolerate_missing: true, on_met });
  return Buffer.from(capture.base64, "base64");
}

export function boss(page: Page, url: string) {
  return frameOn(page, url, "Play", { target: "/Level/Boss", member: "IsActivated", value: true });
}

export function flash(page: Page, url: string) {
  return frameOn(page, url, "Watch", { member: "MatchManager.Instance.HitFlash", value: true });
}

export function victory(page: Page, url: string) {
  return frameOn(page, url, "Watch", { member: "MatchManager.Instance.State", value: "Ended" });
}
