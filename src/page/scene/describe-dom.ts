import type { SeenElement, Spot } from "../../protocol/commands/scene.ts";
import type { Rect } from "../../protocol/image.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../protocol/names.ts";
import { elementAt, lineageOf } from "../input/stage-dom.ts";
import type { Runtime } from "../runtime.ts";
import { IGNORE_ATTRIBUTE } from "../shadow-roots.ts";

const CONTROLS = "button, a[href], input, select, textarea, summary, [role=button], [onclick]";
const VISIBLE = { opacityProperty: true, visibilityProperty: true };

/** The DOM's controls and texts that show over the canvas. */
export function describeDom(
  runtime: Runtime,
  canvas: HTMLCanvasElement,
  area: Rect,
  limit: number,
): SeenElement[] {
  const seen: SeenElement[] = [];
  for (const tree of runtime.shadowRoots.trees()) {
    for (const element of tree.querySelectorAll("*")) {
      const isControl = element.matches(CONTROLS);
      const text = isControl ? captionOf(element) : ownText(element);
      if (!isControl && (!text || element.closest(CONTROLS))) continue;
      if (element.closest(`[${IGNORE_ATTRIBUTE}]`) || !element.checkVisibility(VISIBLE)) continue;
      const spot = spotOver(area, isControl ? element.getBoundingClientRect() : textRect(element));
      if (!spot) continue;
      const client = { x: area.x + spot.x, y: area.y + spot.y };
      const stack = document.elementsFromPoint(client.x, client.y);
      if (stack.includes(canvas) && stack.indexOf(element) > stack.indexOf(canvas)) continue;
      const top = elementAt(runtime, client);
      const reached =
        isControl && !element.matches(":disabled") && (!top || lineageOf(top).includes(element));
      seen.push({
        tag: element.localName,
        id: element.id || undefined,
        text: clip(text, LIMITS.scene.textLength),
        ...spot,
        ...(reached && { pressable: true }),
      });
      if (seen.length === limit) return seen;
    }
  }
  return seen;
}

function tidy(text: string | null | undefined): string {
  return (text ?? "").trim().replace(/\s+/g, " ");
}

function ownText({ childNodes }: Element): string {
  return tidy([...childNodes].map((node) => (node instanceof Text ? node.data : "")).join(" "));
}

function captionOf(element: Element): string {
  const { value, type, labels, textContent } = element as HTMLInputElement;
  const showsValue =
    element.matches("input, select, textarea") && !/^(password|checkbox|radio)$/.test(type);
  const attributes = ["aria-label", "placeholder", "title"].map((name) =>
    element.getAttribute(name),
  );
  const names = [showsValue ? value : textContent, labels?.[0]?.textContent, ...attributes];
  return names.map(tidy).find(Boolean) ?? "";
}

/** A block is often far wider than its words. */
function textRect(element: Element): Rect {
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

/** The middle of the part of `rect` that lies over the canvas. */
function spotOver(area: Rect, rect: Rect): Spot | undefined {
  const [left, top] = [Math.max(0, rect.x - area.x), Math.max(0, rect.y - area.y)];
  const right = Math.min(area.width, rect.x + rect.width - area.x);
  const bottom = Math.min(area.height, rect.y + rect.height - area.y);
  if (right <= left || bottom <= top) return undefined;
  return { x: Math.round((left + right) / 2), y: Math.round((top + bottom) / 2) };
}
