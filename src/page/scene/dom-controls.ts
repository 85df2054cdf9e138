import { asKeys } from "../../common/target-keys.ts";
import type { Target } from "../../protocol/commands/target.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { tidyText } from "../../util/text.ts";
import { plainText } from "./plain-text.ts";
import { type Dom, elementAt, isIgnored, lineageOf } from "./stage-dom.ts";

export const CONTROLS =
  "button, a[href], input, select, textarea, summary, [role=button], [onclick]";
const VISIBLE = { opacityProperty: true, visibilityProperty: true };

export function isShown(element: Element): boolean {
  return element.checkVisibility(VISIBLE) && !isIgnored(element);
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

/** Whether a press at this point of the viewport would reach the control. */
export function isReached(dom: Dom, control: Element, client: Point): boolean {
  if (control.matches(":disabled")) return false;
  const top = elementAt(dom, client);
  return !top || lineageOf(top).includes(control);
}

/** For a target that is a text and nothing more: the shown controls whose whole caption it is. */
export function controlsNamedBy({ shadowRoots }: Dom, target: Target): Element[] {
  const text = bareText(target);
  if (text === undefined) return [];
  return shadowRoots
    .trees()
    .flatMap((tree) => [...tree.querySelectorAll(CONTROLS)])
    .filter((control) => plainText(captionOf(control)) === text && isShown(control));
}

/** For such a target: whether it is the whole text of any shown element. */
export function isDomText({ shadowRoots }: Dom, target: Target): boolean {
  const text = bareText(target);
  if (!text) return false;
  // It runs on every frame, so it enters only the branches that hold the text.
  const holdersIn = (parent: ParentNode | null): Element[] =>
    [...(parent?.children ?? [])].filter(
      (child) => !child.matches("script, style") && plainText(child.textContent).includes(text),
    );
  const shows = (holder: Element): boolean => {
    const inner = holdersIn(holder);
    if (inner.length > 0) return inner.some(shows);
    return plainText(holder.textContent) === text && isShown(holder);
  };
  return shadowRoots
    .trees()
    .some((tree) => holdersIn("body" in tree ? tree.body : tree).some(shows));
}

function bareText(target: Target): string | undefined {
  const { text, ...others } = asKeys(target);
  const isBare = Object.values(others).every((value) => value === undefined);
  return (isBare && plainText(text)) || undefined;
}
