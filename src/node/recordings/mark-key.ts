import type { Page } from "playwright-core";
import type { Client } from "../../client/client.ts";
import { IGNORE_ATTRIBUTE, KEY_OFFER_EVENT } from "../../protocol/page-names.ts";

/** The editor's too. A plain key, since a modifier would reach the game. */
export const MARK_KEY = "F2";

/** Gives each page that loads a badge, and a key that marks the frame. The game sees neither. */
export async function addMarkKey(page: Page): Promise<void> {
  await page.addInitScript(inPage, {
    key: MARK_KEY,
    offer: KEY_OFFER_EVENT,
    ignore: IGNORE_ATTRIBUTE,
  });
}

function inPage({ key, offer, ignore }: Record<"key" | "offer" | "ignore", string>): void {
  const client = Reflect.get(window, "sameframe") as Client | undefined;
  if (!client) return;
  const badge = document.createElement("div");
  const label = badge.attachShadow({ mode: "closed" }).appendChild(new Text());
  label.data = `● Recording. ${key} marks a frame.`;
  badge.setAttribute(ignore, "");
  badge.style.cssText =
    "all: initial; position: fixed; right: 6px; bottom: 6px; z-index: 2147483647; padding: 3px 8px; border-radius: 4px; background: #a00c; color: #fff; font: 12px sans-serif; pointer-events: none";
  addEventListener("DOMContentLoaded", () => document.documentElement.append(badge));
  badge.addEventListener(offer, (event) => {
    if ((event as CustomEvent<KeyboardEvent>).detail.code === key) event.preventDefault();
  });
  const take = async (event: KeyboardEvent): Promise<void> => {
    if (event.code !== key || !event.isTrusted) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    if (event.type === "keyup" || event.repeat) return;
    const reply = await client.exec("mark_frame", {});
    if (reply.success) label.data = `● Recording. Marked ${Object(reply.result).name}.`;
  };
  addEventListener("keydown", take, true);
  addEventListener("keyup", take, true);
}
