import { log } from "../page/platform/natives.ts";
import { IGNORE_ATTRIBUTE } from "../protocol/page-names.ts";
import type { ReplayClient } from "../replay/replay-client.ts";
import { h, ignoreStrayDoubleClicks } from "./dom.ts";
import { Editor } from "./editor.ts";
import { isolate } from "./isolation.ts";
import { layout } from "./styles/layout.ts";
import { panels } from "./styles/panels.ts";
import { theme } from "./styles/theme.ts";
import { timeline } from "./styles/timeline.ts";

const STARTED = Symbol.for("sameframe.editor");

function start(client: ReplayClient): void {
  const host = h("div", { id: "sameframe-editor", [IGNORE_ATTRIBUTE]: "" });
  // Inline, where the page's own rules for every div cannot undo it.
  host.style.cssText = "all: initial; position: fixed; z-index: 2147483647";
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(theme + layout + panels + timeline);
  root.adoptedStyleSheets = [sheet];

  const editor = new Editor(client, root);
  isolate(root, (event) => editor.shortcutFor(event));
  ignoreStrayDoubleClicks(root);
  if (editor.showAsLeft()) document.documentElement.append(host);
  const mount = (): void => {
    // Beside the body, so that no selector, flex box or innerHTML of the game's meets it.
    document.documentElement.append(host);
    editor.place(document.querySelector<HTMLElement>("[data-sameframe-dock]"));
  };
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", mount);
  else mount();
}

const { sameframe } = window as { sameframe?: ReplayClient };
if (sameframe && !(STARTED in window)) {
  Object.assign(window, { [STARTED]: true });
  start(sameframe);
} else if (!sameframe && window === window.top) {
  log("sameframe: the editor needs the runtime. Load runtime.js before editor.js.");
}
