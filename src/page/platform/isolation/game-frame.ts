// An init script runs in every frame of the page. The build puts this ahead of the runtime, of which
// nothing then runs in the other frames.
import type { RuntimeOptions } from "../../../protocol/options.ts";
import { OPTIONS_GLOBAL } from "../../../protocol/page-names.ts";

/** Whether the runtime belongs in this window: the top one, or the iframe that the option names. */
export default function isGameFrame(): boolean {
  const given = (window as { [OPTIONS_GLOBAL]?: RuntimeOptions })[OPTIONS_GLOBAL];
  const iframe = given && Object.hasOwn(given, "iframe") ? given.iframe : undefined;
  const isTop = window === window.top;
  if (iframe === undefined || isTop) return iframe === undefined && isTop;
  // Every iframe starts out blank, and html2canvas's clones stay so.
  if (location.href === "about:blank") return false;
  return window.name === iframe || matchesElement(iframe) || matchesUrl(iframe);
}

/** The element is out of reach from another origin. */
function matchesElement(selector: string): boolean {
  try {
    return window.frameElement?.matches(selector) ?? false;
  } catch {
    return false;
  }
}

/** Without the query, where other frames, such as adverts, often quote the game's address. */
function matchesUrl(part: string): boolean {
  return (part.includes("?") ? location.href : location.origin + location.pathname).includes(part);
}
