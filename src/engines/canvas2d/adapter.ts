/**
 * Reads any game that draws on a 2D canvas. There is no engine to ask, so the objects are the texts
 * and images of the picture that the canvas shows now:
 *
 *   draw calls -> recorder (display list) -> visibility -> pieces -> words -> nodes
 *
 * Only the recorder runs while nobody asks.
 */
import { listenToDraws } from "../../page/platform/canvas2d/contexts.ts";
import { followWords } from "../../page/platform/canvas2d/written.ts";
import type { EngineAdapter } from "../../page/scene/adapter.ts";
import { Drawn, DrawnText, pieceOf, textureNamesOf } from "./nodes.ts";
import { Recorder } from "./recorder.ts";
import { followSources } from "./sources.ts";
import { CanvasView, type Item, parentOf, SeenTexts } from "./view.ts";

export const canvas2dAdapter: EngineAdapter<Item> = {
  name: "Canvas 2D",
  install(host) {
    listenToDraws((mirror) => new Recorder(mirror, host.frame));
    followSources();
    followWords();
    const views = new WeakMap<HTMLCanvasElement, CanvasView>();
    const seenTexts = new SeenTexts();
    host.readLeftovers((canvas, context) => {
      if (!(context instanceof CanvasRenderingContext2D)) return undefined;
      if (!views.has(canvas)) views.set(canvas, new CanvasView(context, seenTexts));
      return views.get(canvas);
    });
    return {
      isNode: (value) => value instanceof Drawn || value instanceof CanvasView,
      parent: parentOf,
      children: (node) => (node instanceof CanvasView ? node.nodes() : []),
      types(node) {
        if (node instanceof CanvasView) return ["Canvas"];
        return [node instanceof DrawnText ? "Text" : "Image"];
      },
      isVisible: () => true,
      draws: (node) => node instanceof Drawn,
      text: (node) => (node instanceof Drawn ? pieceOf(node).text : undefined),
      mayShowText(node, text) {
        if (node instanceof CanvasView) return host.paintedText.mayHold(node.context, text);
        const { kind, content, detail } = pieceOf(node).draw;
        // With a display list, its words have been read.
        return kind === "image" && !detail && host.paintedText.mayHold(content, text);
      },
      textureNames: (node) => (node instanceof Drawn ? textureNamesOf(node) : []),
      opacity: (node) => (node instanceof Drawn ? pieceOf(node).opacity : 1),
    };
  },
};
