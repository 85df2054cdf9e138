import { pointIn } from "../../common/rect.ts";
import type { Rect } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { BoxGrid } from "../../util/box-grid.ts";
import type { SceneNode, View } from "./adapter.ts";
import type { Hit, PlaceMap } from "./capabilities.ts";
import { areaOfView, ask, type EngineView } from "./engine.ts";
import type { SceneGraph } from "./graph.ts";

/** Games give a hit area alpha 0, or a token amount above it. */
export const UNSEEN_ALPHA = 0.005;

/**
 * Where one view's nodes are, and what is in front of what. It fills in the capabilities that the
 * view lacks. Points are in fractions of its own canvas. It serves only while the scene stands still.
 */
export class Geometry {
  /** Where its canvas is in the viewport. Undefined if that is not shown. */
  readonly area: Rect | undefined;
  readonly view: View;
  readonly #graph: SceneGraph;
  readonly #ask: <Answer>(question: () => Answer) => Answer;
  #hitTest: ((client: Point) => Hit | undefined) | undefined;
  #boxes: BoxGrid<SceneNode> | undefined;

  /** For a node that is on the stage. */
  static of(graph: SceneGraph, node: SceneNode): Geometry {
    const shown = graph.viewOf(node) as EngineView;
    return graph.snapshot.once("geometry", shown.view, () => new Geometry(graph, shown));
  }

  private constructor(graph: SceneGraph, { engine, view }: EngineView) {
    const area = areaOfView(view);
    this.area = area && area.width > 0 && area.height > 0 ? area : undefined;
    this.view = view;
    this.#graph = graph;
    this.#ask = (question) => ask(engine, question);
  }

  /** The point in the viewport. */
  toClient({ x, y }: Point): Point {
    return pointIn(this.area as Rect, x, y);
  }

  box(node: SceneNode): Rect {
    return this.#graph.snapshot.once("box", node, () => this.#ask(() => this.view.bounds(node)));
  }

  /** Undefined if it has no extent. */
  placesOf(node: SceneNode): PlaceMap | undefined {
    const { clipping } = this.view;
    if (clipping?.placesOf) return this.#ask(() => clipping.placesOf?.(node));
    const box = this.box(node);
    if (!(box.width > 0 && box.height > 0)) return undefined;
    return (across, down) => pointIn(box, across, down);
  }

  isCutOff(node: SceneNode, point: Point): boolean {
    return this.#ask(() => this.view.clipping?.isCutOff?.(node, point)) === true;
  }

  *pointsOn(node: SceneNode, points: Iterable<Point>): Iterable<Point> {
    const { clipping } = this.view;
    if (!clipping?.pointsOn) return yield* points;
    const own = this.#ask(() => clipping.pointsOn?.(node, [...points]) ?? [])[Symbol.iterator]();
    const next = (): IteratorResult<Point> => this.#ask(() => own.next());
    for (let result = next(); !result.done; result = next()) yield result.value;
  }

  masksOf(node: SceneNode): SceneNode[] {
    return this.#ask(() => this.view.clipping?.masksOf?.(node)) ?? [];
  }

  paintedOver(nodes: readonly SceneNode[]): (node: SceneNode, point: Point) => boolean {
    const test = this.#ask(() => this.view.clipping?.paintedOver?.(nodes));
    return (node, point) => this.#ask(() => test?.isCovered(node, point)) === true;
  }

  /** The element that must be on top for a press to get to the engine. */
  surface(): Element | undefined {
    return this.#ask(() => this.view.picking?.surface?.()) ?? this.view.canvas();
  }

  elementOf(node: SceneNode): Element | undefined {
    return this.#ask(() => this.view.picking?.elementOf?.(node));
  }

  listens(node: SceneNode): boolean {
    return this.#ask(() => this.view.picking?.listens?.(node)) === true;
  }

  /** The engine's own answer, for a view with `picking`. */
  hitTest(point: Point): Hit | undefined {
    return this.#ask(() => {
      this.#hitTest ??= this.view.picking?.hitTester();
      return this.#hitTest?.(this.toClient(point));
    });
  }

  /** For a view without: the drawn nodes whose boxes hold the point, from the front. */
  boxesAt(point: Point): Iterable<SceneNode> {
    this.#boxes ??= this.#boxGrid();
    return this.#boxes.at(point);
  }

  #boxGrid(): BoxGrid<SceneNode> {
    const graph = this.#graph;
    const drawn = graph
      .subtree(graph.stage() as SceneNode)
      .filter((node) => graph.draws(node) && graph.viewOf(node)?.view === this.view)
      .filter((node) => graph.worldAlpha(node) > UNSEEN_ALPHA)
      .map((node) => ({ node, order: this.#ask(() => this.view.drawOrder?.(node)) ?? 0 }));
    const boxes = new BoxGrid<SceneNode>();
    for (const { node } of drawn.sort((a, b) => a.order - b.order).reverse())
      boxes.add(node, this.box(node));
    return boxes;
  }
}
