/**
 * Finding no match means "absent" only if everything on the screen can be read. This file knows
 * what cannot: a canvas that no adapter reads, a kind of name that an adapter lacks, and text that
 * is painted into a texture. Each function gives its reason as sentences, or undefined.
 */
import type { TargetKeys } from "../../protocol/commands/target.ts";
import type { SceneNode } from "./adapter.ts";
import type { DomNode } from "./dom/node.ts";
import { select } from "./dom/search.ts";
import { isShown } from "./dom/words.ts";
import { ask } from "./engine.ts";
import { literalOf, patternTest } from "./patterns.ts";
import { plainText } from "./plain-text.ts";
import type { Scene } from "./scene.ts";
import { describeElement } from "./stage-dom.ts";

/** An iframe that takes less of the viewport than this is an advert or a widget. */
const GAME_SHARE = 0.15;
const INSTEAD =
  "Captures, input by coordinates, DOM text and member paths from exposed roots or page globals still work.";

/** Why an object that fits these keys may be on the screen without being found. */
export function whyBlind(scene: Scene, keys: TargetKeys): string | undefined {
  const { instanceId, globalId, texture, path, label, hierarchyPath, within } = keys;
  const text = keys.text === undefined ? undefined : literalOf(keys.text);
  // These only ever name what has been read.
  if ((instanceId ?? globalId ?? keys.selector) !== undefined) return undefined;
  if (/^\/?DOM(\/|$)/.test(hierarchyPath ?? "")) return undefined;
  const byTexture = (texture ?? path) !== undefined;
  const byLabel = (label ?? hierarchyPath) !== undefined;
  const byClass = (keys.type ?? keys.field ?? keys.guid ?? keys.where) !== undefined;
  // A game that tracks its objects has said which ones count.
  if (byClass && !byLabel && !byTexture && text === undefined && scene.tracksObjects)
    return undefined;

  if (scene.isAllDom()) return unreadInDom(scene, keys.text);
  const belowOverlay = scene.engines.hasOnlyOverlays() && unreadInDom(scene, keys.text);
  if (belowOverlay) return belowOverlay;
  const views = scene.engines.views();
  const needsObjects = byLabel || byClass;
  const hasObjects = showsEngine(scene);
  const [canvas] = unreadCanvases(scene);
  if (canvas && within === undefined) return unreadReason(scene, canvas);

  const image = texture === undefined ? path : literalOf(texture);
  // Beside a text or a texture, `where` only narrows what that names.
  const isNamed = (keys.field ?? keys.guid) === undefined && (byTexture || text !== undefined);
  const sought = {
    text,
    texture: image,
    type: keys.type ?? (byClass && !isNamed ? "" : undefined),
    isBesideEngine: hasObjects,
  };
  for (const { engine, view } of views) {
    const { nodes, name } = engine;
    // Beside an engine, a 2D canvas is a HUD or a meter. It shows texts and images but has no objects.
    if ((needsObjects || within !== undefined) && hasObjects && !nodes.label) continue;
    const missing =
      (byLabel && !nodes.label && "labels") ||
      (byTexture && !nodes.textureNames && "textures") ||
      (text !== undefined && !nodes.text && "text");
    if (missing) return `The ${name} adapter cannot read ${missing}. ${INSTEAD}`;
    const reason = ask(engine, () => view.whyBlind?.(sought));
    if (reason) return reason;
  }
  const painted = text === undefined ? undefined : paintedWith(scene, text);
  return (
    painted &&
    `${scene.describe(painted)} shows painted text, which cannot be read and may hold this. Name that object by its label, texture or field instead.`
  );
}

/** Why a list of all that is on the screen would be short. */
export function whyIncomplete(scene: Scene): string | undefined {
  if (scene.isAllDom()) return unreadInDom(scene, undefined);
  const [canvas] = unreadCanvases(scene);
  if (canvas) return unreadReason(scene, canvas);
  for (const { engine, view } of scene.engines.views()) {
    const reason = ask(engine, () =>
      view.whyBlind?.({ text: "", isBesideEngine: showsEngine(scene) }),
    );
    if (reason) return reason;
  }
  const painted = paintedWith(scene, "");
  return painted && `${scene.describe(painted)} shows painted text, which cannot be read.`;
}

/** The DOM counts as one where it is the game. */
function showsEngine({ engines }: Scene): boolean {
  return engines.hasOnlyOverlays() || engines.views().some(({ engine }) => engine.nodes.label);
}

/** On a page with no canvas: an iframe that may hold the game, or words that a style sheet adds. */
function unreadInDom({ graph }: Scene, text: TargetKeys["text"]): string | undefined {
  const isLarge = ({ element }: DomNode): boolean =>
    element.clientWidth * element.clientHeight > innerWidth * innerHeight * GAME_SHARE;
  if (select(graph.dom, "iframe").some(isLarge))
    return "The page shows an iframe, which cannot be read from outside. If the game is in it, name it in the iframe option. If not, give it the attribute data-sameframe-ignore.";
  if (text === undefined) return undefined;
  const fits =
    typeof text === "string"
      ? (words: string): boolean => plainText(words).includes(plainText(text))
      : patternTest(text);
  const adds = ({ element }: DomNode): boolean =>
    isShown(element) &&
    ["::before", "::after"].some((part) => {
      const { content } = getComputedStyle(element, part);
      return content.startsWith('"') && fits(content.slice(1, -1));
    });
  const holder = select(graph.dom, "*").find(adds);
  return (
    holder &&
    `A style sheet adds it to ${describeElement(holder.element)}, and such text is not matched. Name that element by a selector.`
  );
}

function unreadCanvases({ canvases, engines }: Scene): HTMLCanvasElement[] {
  const read = new Set(engines.views().map(({ view }) => view.canvas()));
  return canvases
    .inUse()
    .filter((canvas) => !read.has(canvas))
    .filter((canvas) => canvas.checkVisibility({ visibilityProperty: true }))
    .filter(({ offsetWidth, offsetHeight }) => offsetWidth > 0 && offsetHeight > 0);
}

function unreadReason({ engines }: Scene, { id, width, height }: HTMLCanvasElement): string {
  const names = engines.installed.map(({ name }) => name).join(", ");
  const exclusion =
    (engines.views().length > 0 || engines.hasOnlyOverlays()) &&
    "If it is no part of the game, give it the attribute data-sameframe-ignore, or name the game's canvas in the canvas option.";
  return [
    `The ${width}x${height} canvas${id && ` #${id}`} has not been drawn on yet, or by nothing that can be read (adapters: ${names}).`,
    ...engines.installed.map(({ failure }) => failure),
    exclusion || INSTEAD,
  ]
    .filter(Boolean)
    .join(" ");
}

/** An object that may show the text in its pixels. Any painted text holds the empty one. */
function paintedWith(scene: Scene, text: string): SceneNode | undefined {
  const { graph } = scene;
  return scene.onStage().find((node) => {
    const engine = graph.engineOf(node);
    return ask(engine, () => engine.nodes.mayShowText?.(node, text)) && graph.worldAlpha(node) > 0;
  });
}
