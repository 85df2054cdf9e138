/** Reads the words that elements show. A password is never among them. */

import { tidyText } from "../../../util/text.ts";
import { isIgnored } from "../../platform/shadow-roots.ts";
import { lineageOf } from "../stage-dom.ts";

const VISIBLE = { opacityProperty: true, visibilityProperty: true };

export function isShown(element: Element): boolean {
  return element.checkVisibility(VISIBLE) && !isIgnored(element);
}

/** An element with `display: contents` has no box, and its words show in the nearest one around it. */
export function showsWords(element: Element): boolean {
  if (isShown(element)) return true;
  const hasBox = (at: Element): boolean => getComputedStyle(at).display !== "contents";
  if (hasBox(element) || isIgnored(element) || getComputedStyle(element).visibility !== "visible")
    return false;
  const box = lineageOf(element).find(hasBox);
  return box !== undefined && isShown(box);
}

export function captionOf(element: Element): string {
  // biome-ignore lint/performance/useDomNodeTextContent: hidden words are no part of a caption
  const { value, type, labels, innerText = element.textContent } = element as HTMLInputElement;
  const shown = element instanceof HTMLSelectElement ? element.selectedOptions[0]?.label : value;
  const showsValue =
    element.matches("input, select, textarea") && !/^(password|checkbox|radio)$/.test(type);
  const attributes = ["aria-label", "placeholder", "title"].map((name) =>
    element.getAttribute(name),
  );
  const names = [showsValue ? shown : innerText, labels?.[0]?.textContent, ...attributes];
  // An icon may be named only by words that are not drawn, such as an SVG title.
  if (!showsValue) names.push(element.textContent);
  return names.map(tidyText).find(Boolean) ?? "";
}

/** Whether it has words of its own, outside its child elements. */
export function hasWords({ firstChild }: Node): boolean {
  for (let node = firstChild; node; node = node.nextSibling) {
    if (node instanceof Text && node.data.trim()) return true;
  }
  return false;
}

/** Its own words and those of the children that `isPart` takes, as in `Gold <b>100</b>`. */
export function lineOf(holder: Node, isPart: (child: Element) => boolean): string {
  const wordsOf = (node: Node): string => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
    const isInLine = node.localName !== "br" && isShown(node) && isPart(node);
    return isInLine ? [...node.childNodes].map(wordsOf).join("") : " ";
  };
  return tidyText([...holder.childNodes].map(wordsOf).join(""));
}

/** The box around what it holds. A block is often far wider than that, or has no size of its own. */
export function contentBox(holder: Node): DOMRect {
  const range = document.createRange();
  range.selectNodeContents(holder);
  return range.getBoundingClientRect();
}
