import { IGNORE_ATTRIBUTE } from "../../../protocol/page-names.ts";
import type { Fix } from "./context.ts";

/** On a clone: which of `STATES` its original is in. */
const STATE = "data-sameframe-state";
const STATES = [
  ...["hover", "active", "focus-visible", "focus-within", "focus", "target", "defined"],
  ...["modal", "popover-open", "fullscreen", "user-invalid", "user-valid"],
];
/** Not where a class name has an escaped colon, as in `.md\:hover\:red`. */
const STATE_SELECTOR = new RegExp(`(?<!\\\\):(${STATES.join("|")})(?![\\w-])`, "g");
const KEYFRAME_FIELDS = new Set(["offset", "computedOffset", "easing", "composite"]);

/** html2canvas makes pseudo-elements into children, which must not be counted, nor made twice. */
const REAL_ELEMENTS = ":where(:not(html2canvaspseudoelement))";
/** An important rule in a layer beats any of the game's. */
const FROZEN_RULES = `@layer {
  * { animation: none !important; transition: none !important }
  ::before, ::after { content: none !important }
  [${IGNORE_ATTRIBUTE}] { opacity: 0 !important }
}`;

export function copyStyle(style: CSSStyleDeclaration, clone: HTMLElement): void {
  for (const property of style) clone.style.setProperty(property, style.getPropertyValue(property));
}

/** No clone is hovered, focused or the like, so it gets an attribute that rules can match instead. */
export function markStates(element: Element, clone: Element): void {
  clone.setAttribute(STATE, STATES.filter((state) => element.matches(`:${state}`)).join(" "));
}

/** The clone would restart each animation, so its present values are set in their place. */
export function freezeAnimations(animations: Animation[]): Map<Element, Fix[]> {
  const fixes = new Map<Element, Fix[]>();
  for (const { effect } of animations) {
    // html2canvas itself copies the computed style of a pseudo-element.
    if (!(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement) continue;
    const style = getComputedStyle(effect.target);
    const values = [...new Set(effect.getKeyframes().flatMap(Object.keys))]
      .filter((key) => !KEYFRAME_FIELDS.has(key))
      .map((key) => (key.startsWith("--") ? key : key.replace(/[A-Z]/g, "-$&").toLowerCase()))
      .map((property) => [property, style.getPropertyValue(property)] as const);
    // Not as important, or html2canvas could not take a transform off to measure the element.
    const fix: Fix = (clone) => {
      for (const [property, value] of values) clone.style.setProperty(property, value);
    };
    fixes.set(effect.target, [...(fixes.get(effect.target) ?? []), fix]);
  }
  return fixes;
}

/** `trees` are the clone and its shadow roots. */
export function fixStyles(clone: Document, trees: (Document | ShadowRoot)[]): void {
  function sheetOf(text: string, media?: string): CSSStyleSheet {
    const sheet = new (clone.defaultView as typeof window).CSSStyleSheet({ media });
    sheet.replaceSync(text);
    return sheet;
  }
  const frozen = sheetOf(FROZEN_RULES);
  for (const tree of trees) {
    // The page's CSP may refuse a `<style>` that html2canvas wrote, but never an adopted sheet.
    const refused = [...tree.querySelectorAll("style")]
      .filter(({ sheet }) => !sheet)
      .map(({ textContent, media }) => sheetOf(textContent, media));
    tree.adoptedStyleSheets = [...refused, frozen];
    for (const sheet of [...tree.styleSheets, ...refused]) fixSelectors(sheet);
  }
  // Fonts that a script loaded are in no style sheet, so the clone lacks them.
  for (const face of document.fonts) {
    try {
      clone.fonts.add(face);
    } catch {
      // One from a style sheet cannot be shared, and the clone has that sheet.
    }
  }
}

function fixSelectors(owner: CSSStyleSheet | CSSRule): void {
  const rule = owner as Partial<CSSStyleRule & CSSImportRule>;
  const selector = rule.selectorText
    ?.replace(STATE_SELECTOR, `[${STATE}~="$1"]`)
    .replace(/(?<!\\):first-child/g, ":nth-child(1)")
    .replace(/(?<!\\):last-child/g, ":nth-last-child(1)")
    .replace(/(:nth-(?:last-)?child\([\dn+-]+)\)/g, `$1 of ${REAL_ELEMENTS})`);
  if (selector !== rule.selectorText) rule.selectorText = selector;
  if (rule.styleSheet) fixSelectors(rule.styleSheet);
  try {
    for (const inner of rule.cssRules ?? []) fixSelectors(inner);
  } catch {
    // Another origin's sheet cannot be read.
  }
}
