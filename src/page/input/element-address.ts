// How a timeline names a DOM element: a CSS selector, in which ` >>> ` enters a shadow root.

import { CommandError } from "../../protocol/command-error.ts";
import { quote } from "../../util/text.ts";
import { isSelector } from "../platform/canvases.ts";
import type { ShadowRoots } from "../platform/shadow-roots.ts";

const INTO_SHADOW = " >>> ";

/** Goes by position and not by id, since libraries make ids of counters and random numbers. */
export function addressOf(element: Element): string {
  const { parentNode: parent, localName } = element;
  if (element === document.body) return "body";
  if (!parent || parent === document) return ":root";
  const position = [...parent.children]
    .filter((sibling) => sibling.localName === localName)
    .indexOf(element);
  const own = `${CSS.escape(localName)}:nth-of-type(${position + 1})`;
  if (parent instanceof ShadowRoot) return `${addressOf(parent.host)}${INTO_SHADOW}:host > ${own}`;
  return `${addressOf(parent as Element)} > ${own}`;
}

export function elementByAddress(roots: ShadowRoots, address: string): Element {
  let found: Element | null | undefined;
  let tree: Document | ShadowRoot | undefined = document;
  for (const selector of address.split(INTO_SHADOW)) {
    found = isSelector(selector) ? tree?.querySelector(selector) : undefined;
    tree = found ? roots.of(found) : undefined;
  }
  if (found) return found;
  const message = `No element matches ${quote(address)}. Give a CSS selector for one that is in the page on this frame.`;
  throw new CommandError("invalid_timeline", message);
}
