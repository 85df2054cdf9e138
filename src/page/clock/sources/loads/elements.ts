import { around, aroundSetter } from "../../../platform/patch.ts";
import type { Loads } from "../../loads.ts";
import type { SourceHost } from "../../source.ts";

/** A script that came inside markup never runs, so scripts are not among these. */
const NESTED = "link, style, img";
const OF_CSS = ':is(:not([type]), [type=""], [type^="text/css" i])';
const SHEET_LINK = `[rel~="stylesheet" i][href]:not([href=""])${OF_CSS}`;
/** Requests of these kinds can go on for ever, and do not delay the load event. */
const POLLING = ["fetch", "xmlhttprequest", "beacon"];
const WATCHED = { childList: true, subtree: true, attributeFilter: ["href", "rel"] };

/** Holds time for the page itself, its fonts, and the scripts, style sheets and images put into it later. */
export function elementLoads({ loads, roots }: SourceHost): void {
  loads.holdWhile("the page's fonts", () => document.fonts.status === "loading");
  const begun = new WeakMap<Element, string>();
  /** The browser drops these loads without an event if their element leaves the document. */
  const sheets = new Map<Element, () => void>();

  function watch(element: Element): void {
    const inPage = element.isConnected && element.ownerDocument === document;
    const url = inPage && loadingUrl(element, begun.get(element));
    if (!url) return;
    begun.set(element, url);
    const release = loads.holdUntil([`<${element.localName}>`, url], element, ["load", "error"]);
    if (!element.matches("link, style")) return;
    sheets.get(element)?.();
    sheets.set(element, release);
  }

  const observer = new MutationObserver((records) => {
    for (const [sheet, release] of sheets) {
      if (sheet.isConnected && sheet.matches(`style, ${SHEET_LINK}`)) continue;
      release();
      sheets.delete(sheet);
      begun.delete(sheet);
    }
    for (const { target, addedNodes } of records) {
      if (target instanceof HTMLLinkElement || target instanceof HTMLStyleElement) watch(target);
      for (const node of addedNodes) {
        if (!(node instanceof Element)) continue;
        const inner = [node, node.shadowRoot].flatMap((tree) => [
          ...(tree?.querySelectorAll(NESTED) ?? []),
        ]);
        for (const element of [node, ...inner]) watch(element);
      }
    }
  });
  function observe(): void {
    // A script that is moved does not run again.
    const settle = (script: HTMLScriptElement): unknown => begun.set(script, script.src);
    for (const script of document.scripts) settle(script);
    onScriptInMarkup(settle);
    for (const tree of roots.trees()) observer.observe(tree, WATCHED);
    roots.attached.on((root) => observer.observe(root, WATCHED));
  }
  if (document.readyState === "complete") {
    observe();
    return;
  }
  holdForPage(loads);
  window.addEventListener("load", observe, { once: true });
}

/** The files that the markup names are one load, which is not stuck while they keep arriving. */
function holdForPage(loads: Loads): void {
  loads.holdUntil("the page's load event", window, ["load"]);
  const arrivals = new PerformanceObserver((list) => {
    const entries = list.getEntries() as PerformanceResourceTiming[];
    if (entries.some(({ initiatorType }) => !POLLING.includes(initiatorType))) loads.progressed();
  });
  arrivals.observe({ type: "resource" });
  window.addEventListener("load", () => arrivals.disconnect(), { once: true });
}

/** Nothing on such a script shows that it will never load. */
function onScriptInMarkup(listener: (script: HTMLScriptElement) => void): void {
  function insert(call: () => unknown, node: Node, markup: unknown): void {
    const tree = /<script/i.test(String(markup)) ? (node.getRootNode() as ParentNode) : undefined;
    const before = new Set(tree?.querySelectorAll("script"));
    call();
    for (const script of tree?.querySelectorAll("script") ?? [])
      if (!before.has(script)) listener(script);
  }
  for (const { prototype } of [Element, ShadowRoot])
    for (const name of ["innerHTML", "outerHTML"]) aroundSetter(prototype, name, insert);
  around<Node>(Element.prototype, "insertAdjacentHTML", (call, node, [, markup]) =>
    insert(call, node, markup),
  );
}

/** What `element` has begun to load, if it will send an event for that. `last` is what it loaded before. */
function loadingUrl(element: Element, last: string | undefined): string | false | undefined {
  if (element instanceof HTMLImageElement) {
    return !element.complete && element.loading !== "lazy" && element.src;
  }
  if (element instanceof HTMLLinkElement) {
    const { href, disabled, sheet } = element;
    const isNew = href !== (sheet?.href ?? last);
    return isNew && !disabled && element.matches(SHEET_LINK) && href;
  }
  if (element instanceof HTMLStyleElement) {
    if (!element.textContent.includes("@import")) return false;
    // Firefox shows no sheet until its imports have loaded.
    if (!element.sheet) return element.matches(OF_CSS) && "with an @import";
    const rules = [...element.sheet.cssRules];
    return rules.filter((rule) => rule instanceof CSSImportRule).find((rule) => !rule.styleSheet)
      ?.href;
  }
  if (!(element instanceof HTMLScriptElement) || last !== undefined) return false;
  return !element.noModule && /^$|module|javascript/.test(element.type) && element.src;
}
