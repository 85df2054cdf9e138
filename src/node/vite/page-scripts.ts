import { NATIVES_KEY, OPTIONS_GLOBAL } from "../../protocol/page-names.ts";
import { editorScript } from "../runtime-script.ts";

/** The page's own timers and randomness, once a runtime has given the game others. */
const NATIVES = `globalThis[Symbol.for("${NATIVES_KEY}")]`;

/** Keeps the game settling until the page's module scripts, and so its commands, have run. */
const HOLD_FOR_MODULES = `if (document.readyState === "loading") globalThis.sameframe?.holdReady(
  new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve)),
  "the page's scripts and *.commands.ts files",
);`;

/** What follows the runtime in its script, and so still comes before the game's code. */
export async function afterRuntime(editor: boolean): Promise<string> {
  return editor ? `${HOLD_FOR_MODULES}\n${await editorScript()}` : HOLD_FOR_MODULES;
}

/** Vite's client reloads through a timer, which on the game's clock never fires while paused. */
export const NATIVE_TIMERS = `const { setTimeout, clearTimeout, setInterval, clearInterval } = ${NATIVES} ?? globalThis;`;

/**
 * Tells the runtime where to ask for the host. It holds no credential, since a service worker may
 * cache it. The tab's name is in storage only between one page and the next, so the game never sees
 * it there, and a duplicated tab does not inherit it. Under Playwright the runtime has started
 * already, and a replay has given the game a storage of its own.
 */
export const JOIN_HOST = `{
  const key = "sameframe.page";
  let name = "p" + (${NATIVES}?.["Math.random"] ?? Math.random)().toString(16).slice(2, 8);
  try {
    if (window === top) {
      const storage = (${NATIVES} ?? globalThis).sessionStorage;
      name = storage.getItem(key) ?? name;
      storage.removeItem(key);
      addEventListener("pagehide", () => storage.setItem(key, name));
    }
  } catch {}
  const query = new URLSearchParams({ name, url: location.href.slice(0, 1000) });
  ${OPTIONS_GLOBAL}.hostUrl = new URL("join?" + query, document.currentScript.src).href;
}`;
