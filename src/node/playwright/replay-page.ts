import type { CDPSession, Page, Route } from "playwright-core";
import { unreported } from "./unreported.ts";

/**
 * A replay is handed from one page to the next on the same site. So where none is open, an empty page
 * stands in at the game's address. The game itself would connect to its servers, and write to storage.
 */
export async function openSite(page: Page, url: string): Promise<void> {
  const [address = ""] = url.split("#");
  const matches = ({ href }: URL): boolean => href === address;
  const body = '<!doctype html><link rel="icon" href="data:,">';
  const standIn = (route: Route): Promise<void> =>
    route.fulfill({ contentType: "text/html", headers: { "cache-control": "no-store" }, body });
  await unreported(page, () => page.route(matches, standIn));
  try {
    await unreported(page, () => page.goto(address, { waitUntil: "commit" }));
  } finally {
    await unreported(page, () => page.unroute(matches, standIn));
  }
}

/**
 * A page that hangs takes no navigation, and one that has begun keeps all else from it. These two
 * commands interrupt a script, and with scripts off the next frame cannot hang again.
 */
export function leaveHungPage(page: Page, session: CDPSession): Promise<void> {
  return unreported(page, async () => {
    await session.send("Emulation.setScriptExecutionDisabled", { value: true });
    await session.send("Runtime.terminateExecution");
    await page.goto("about:blank");
    await session.send("Emulation.setScriptExecutionDisabled", { value: false });
  });
}
