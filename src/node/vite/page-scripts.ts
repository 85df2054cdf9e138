import { OPTIONS_GLOBAL } from "../../protocol/options.ts";
import { editorScript } from "../runtime-script.ts";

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
export const NATIVE_TIMERS = `const { setTimeout, clearTimeout, setInterval, clearInterval } = globalThis[Symbol.for("sameframe.natives")] ?? globalThis;`;

/**
 * Gives the runtime its way to the host. The tab's name is in storage only between one page and the
 * next, so the game never sees it there, and a duplicated tab does not inherit it.
 */
export function joinHostScript(pageUrl: string, freshName: string): string {
  return `{
  const key = "sameframe.page";
  let name = ${JSON.stringify(freshName)};
  try {
    if (window === top) {
      const storage = sessionStorage;
      name = storage.getItem(key) ?? name;
      storage.removeItem(key);
      addEventListener("pagehide", () => storage.setItem(key, name));
    }
  } catch {}
  const query = new URLSearchParams({ name, url: location.href.slice(0, 1000) });
  ${OPTIONS_GLOBAL}.hostUrl = ${JSON.stringify(pageUrl)} + "&" + query;
}`;
}
