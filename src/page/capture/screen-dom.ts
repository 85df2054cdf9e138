import html2canvas from "html2canvas";
import type { Pixels, Rect } from "../../protocol/image.ts";
import { toImageSource } from "../../protocol/image-source.ts";
import { createImageBitmap } from "../natives.ts";
import { IGNORE_ATTRIBUTE, type ShadowRoots } from "../shadow-roots.ts";
import { Picture } from "./picture.ts";
import type { Still } from "./stills.ts";

/** On an element while it is cloned: the index of what must be done to its clone. */
const MARK = "data-sameframe-clone";
const KEYFRAME_FIELDS = new Set(["offset", "computedOffset", "easing", "composite"]);

type Fix = (clone: HTMLElement) => void | Promise<void>;

/** Draws the DOM in `canvasRect` of the viewport. The DOM is cloned before this returns. */
export function shootWithHtml2canvas(
  roots: ShadowRoots,
  still: Still,
  canvasRect: Rect,
  scale: number,
): Picture {
  const fixes = [...animationFixes(roots), canvasFix(still)];
  fixes.forEach(([element], index) => {
    element.setAttribute(MARK, `${element.getAttribute(MARK) ?? ""} ${index}`.trim());
  });
  const drawing = html2canvas(document.documentElement, {
    x: canvasRect.x + scrollX,
    y: canvasRect.y + scrollY,
    width: canvasRect.width,
    height: canvasRect.height,
    scale,
    logging: false,
    useCORS: true,
    ignoreElements: (element) => element.hasAttribute(IGNORE_ATTRIBUTE),
    onclone: (clone) =>
      fixClone(
        clone,
        fixes.map(([, fix]) => fix),
      ),
  });
  for (const [element] of fixes) element.removeAttribute(MARK);
  return new Picture(
    drawing.then(
      async (canvas): Promise<Pixels> => ({
        kind: "bitmap",
        bitmap: await createImageBitmap(canvas),
      }),
    ),
  );
}

/** The clone would restart each animation, so its present values are set in their place. */
function animationFixes(roots: ShadowRoots): [Element, Fix][] {
  return roots.animations().flatMap(({ effect }): [Element, Fix][] => {
    // html2canvas itself copies the computed style of a pseudo-element.
    if (!(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement) return [];
    const style = getComputedStyle(effect.target);
    const values = [...new Set(effect.getKeyframes().flatMap(Object.keys))]
      .filter((key) => !KEYFRAME_FIELDS.has(key))
      .map((key) => (key.startsWith("--") ? key : key.replace(/[A-Z]/g, "-$&").toLowerCase()))
      .map((property) => [property, style.getPropertyValue(property)] as const);
    const fix: Fix = (clone) => {
      for (const [property, value] of values) clone.style.setProperty(property, value, "important");
    };
    return [[effect.target, fix]];
  });
}

/** Between frames a WebGL canvas clones as blank, so its clone gets the frame's own pixels. */
function canvasFix({ canvas, pixels }: Still): [Element, Fix] {
  const reading = pixels.read();
  reading.catch(() => {});
  const fix: Fix = async (clone) => {
    const source = await toImageSource(await reading);
    const context = (clone as HTMLCanvasElement).getContext("2d") as CanvasRenderingContext2D;
    context.globalCompositeOperation = "copy";
    context.drawImage(source, 0, 0, context.canvas.width, context.canvas.height);
  };
  return [canvas, fix];
}

async function fixClone(clone: Document, fixes: Fix[]): Promise<void> {
  for (const element of elementsIn(clone)) {
    element.style?.setProperty("animation", "none", "important");
    for (const index of element.getAttribute(MARK)?.split(" ") ?? []) {
      await fixes[Number(index)]?.(element);
    }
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

function elementsIn(tree: Document | ShadowRoot): HTMLElement[] {
  return [...tree.querySelectorAll<HTMLElement>("*")].flatMap((element) =>
    element.shadowRoot ? [element, ...elementsIn(element.shadowRoot)] : [element],
  );
}
