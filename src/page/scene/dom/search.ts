/**
 * Which of the DOM's nodes a target may mean. The page around a canvas has names and words of its
 * own, and a wait for the game's "Game over" must not be met by a paragraph of instructions.
 */
import { CommandError } from "../../../protocol/command-error.ts";
import type { Pattern, TargetKeys } from "../../../protocol/commands/target.ts";
import { quote } from "../../../util/text.ts";
import { isSelector } from "../../platform/canvases.ts";
import { IDS_PER_ENGINE } from "../nodes.ts";
import { coversText, literalOf } from "../patterns.ts";
import { plainText } from "../plain-text.ts";
import type { Scene } from "../scene.ts";
import { lineageOf } from "../stage-dom.ts";
import { CONTROLS } from "./controls.ts";
import { DomNode } from "./node.ts";
import { DOM_RANK, type DomTree } from "./tree.ts";

/** For a target that does not say where to look, and that no scene object matches. */
export function domCandidates(scene: Scene, { text, instanceId = 0 }: TargetKeys): DomNode[] {
  const { dom } = scene.graph;
  if (!dom) return [];
  if (text !== undefined) return withText(dom, text, scene.isReady());
  const mayBeHere = instanceId > DOM_RANK * IDS_PER_ENGINE;
  return mayBeHere || scene.isAllDom() || scene.engines.hasOnlyOverlays() ? select(dom, "*") : [];
}

export function select(dom: DomTree | undefined, selector: string): DomNode[] {
  if (!dom) return [];
  if (!isSelector(selector)) {
    const message = `${quote(selector)} is not a CSS selector. Try one such as "#score" or ".tile".`;
    throw new CommandError("invalid_parameters", message);
  }
  return dom.shadowRoots
    .queryAll(selector)
    .filter((element) => dom.has(element))
    .map((element) => dom.nodeOf(element));
}

/** Until the game is ready, there is no telling whether an engine with texts is on its way. */
function withText(dom: DomTree, text: string | Pattern, isReady: boolean): DomNode[] {
  const plain = plainText(literalOf(text));
  const holders = holdersOf(dom, plain.split(" ")[0] as string);
  if (isReady && !dom.hasEngineText()) return holders;
  const isWhole = (shown = ""): boolean =>
    typeof text === "string" ? plainText(shown) === plain : coversText(text, shown);
  const whole = holders.filter(({ element }) => isWhole(dom.textOf(element)));
  const controls = whole.filter(({ element }) => element.matches(CONTROLS));
  return controls.length > 0 ? controls : whole;
}

/** It runs on every frame of a wait, so it enters only the branches that hold the word. */
function holdersOf(dom: DomTree, word: string): DomNode[] {
  const found: Element[] = [];
  const visit = (holder: Element | ShadowRoot | null): void => {
    if (!holder || (holder instanceof Element && holder.matches("script, style"))) return;
    if (!plainText(holder.textContent).includes(word)) return;
    found.push(holder instanceof ShadowRoot ? holder.host : holder);
    for (const child of holder.children) visit(child);
  };
  const trees = dom.shadowRoots.trees();
  for (const tree of trees) visit(tree instanceof ShadowRoot ? tree : tree.body);
  // A control's caption may be its value or an attribute.
  const controls = trees.flatMap((tree) => [...tree.querySelectorAll(CONTROLS)]);
  return [...new Set([...found, ...controls])]
    .filter((element) => plainText(dom.textOf(element)).includes(word) && dom.has(element))
    .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))
    .map((element) => dom.nodeOf(element));
}

/** Nested elements show the same words. A control stands for its parts, and a part for any other whole. */
export function oneForEachText(matches: object[]): object[] {
  if (matches.length < 2 || !(matches[0] instanceof DomNode)) return matches;
  const elements = new Set((matches as DomNode[]).map(({ element }) => element));
  const dropped = new Set<Element>();
  for (const element of elements) {
    for (const outer of lineageOf(element).slice(1))
      if (elements.has(outer)) dropped.add(outer.matches(CONTROLS) ? element : outer);
  }
  return (matches as DomNode[]).filter(({ element }) => !dropped.has(element));
}
