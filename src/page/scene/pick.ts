import { contains } from "../../common/rect.ts";
import type { Point } from "../../protocol/input/actions.ts";
import type { SceneNode } from "./adapter.ts";
import { isControl } from "./dom/controls.ts";
import type { DomNode } from "./dom/node.ts";
import { hasWords } from "./dom/words.ts";
import { Geometry } from "./geometry.ts";
import { BACKDROP_SPAN, whyMissed } from "./reach.ts";
import type { Scene } from "./scene.ts";
import { elementAt, lineageOf } from "./stage-dom.ts";

/** One view, and a point in fractions of its canvas. */
type Spot = [geometry: Geometry, point: Point];

/**
 * What is drawn at a point of the viewport, from the front, whether or not it takes presses. What
 * fills the canvas comes last, or a vignette would be all that anyone could pick.
 */
export function objectsAt(scene: Scene, client: Point, most: number): SceneNode[] {
  const found: SceneNode[] = [elementOver(scene, client) ?? []].flat();
  const backdrops: SceneNode[] = [];
  for (const [geometry, point] of spotsAt(scene, client)) {
    // In 3D, the tree says nothing of what is in front, but a ray does.
    const met = geometry.hitTest(point)?.reached ?? [];
    found.push(...met);
    for (const node of geometry.boxesAt(point)) {
      if (found.length >= most) break;
      if (met.includes(node) || !isDrawnAt(geometry, node, point)) continue;
      const { width, height } = geometry.box(node);
      (Math.min(width, height) >= BACKDROP_SPAN ? backdrops : found).push(node);
    }
  }
  return [...found, ...backdrops].slice(0, most);
}

/** The control that a press at this point of the viewport goes to, where the engine or the DOM tells. */
export function controlAt(scene: Scene, client: Point): SceneNode | undefined {
  const control = lineageOf(elementAt(scene, client)).find(isControl);
  if (control) return scene.graph.dom?.nodeOf(control);
  for (const [geometry, point] of spotsAt(scene, client)) {
    const hit = geometry.hitTest(point);
    if (!hit || hit.anywhere || scene.graph.isRoot(hit.receiver)) continue;
    if (!whyMissed(scene, geometry, hit.receiver, point)) return hit.receiver;
  }
  return undefined;
}

/** The views under the point. A HUD's canvas tends to be in front of the main one. */
function spotsAt({ engines, graph }: Scene, client: Point): Spot[] {
  const spots = engines.views().flatMap(({ view }): Spot[] => {
    const [root] = view.trees();
    const geometry = root && Geometry.of(graph, graph.unwrap(root));
    if (!geometry?.area || !contains(geometry.area, client)) return [];
    const { x, y, width, height } = geometry.area;
    return [[geometry, { x: (client.x - x) / width, y: (client.y - y) / height }]];
  });
  return spots.reverse();
}

function isDrawnAt(geometry: Geometry, node: SceneNode, point: Point): boolean {
  const [first] = geometry.pointsOn(node, [point]);
  return first?.x === point.x && first.y === point.y && !geometry.isCutOff(node, point);
}

/** Over a canvas, an element with nothing of its own to show is only a wrapper. */
function elementOver(scene: Scene, client: Point): DomNode | undefined {
  const { dom } = scene.graph;
  const top = elementAt(scene, client);
  if (!top || !dom?.has(top)) return undefined;
  const shows = scene.isAllDom() || hasWords(top) || top.matches("img");
  const element = lineageOf(top).find(isControl);
  return shows || element ? dom.nodeOf(shows ? top : (element as Element)) : undefined;
}
