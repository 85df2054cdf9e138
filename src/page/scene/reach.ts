import type { Point } from "../../protocol/input/actions.ts";
import type { SceneNode } from "./adapter.ts";
import type { Hit } from "./capabilities.ts";
import { listensForPresses } from "./dom/controls.ts";
import { ask } from "./engine.ts";
import { type Geometry, UNSEEN_ALPHA } from "./geometry.ts";
import type { SceneGraph } from "./graph.ts";
import type { Scene } from "./scene.ts";
import { describeElement, elementAt } from "./stage-dom.ts";

/** Words a reason as a sentence. A wait fails a check on most frames, and shows the reason once. */
export type Reason = () => string;

/** An object that spans this much of the canvas both ways is a backdrop or a veil, not a button. */
export const BACKDROP_SPAN = 0.9;

/** Why a press at `point` would not be a press on the node. Undefined if it would. */
export function whyMissed(
  scene: Scene,
  geometry: Geometry,
  node: SceneNode,
  point: Point,
): Reason | undefined {
  if (geometry.view.whyMissed) {
    const verdict = geometry.view.whyMissed(node, geometry.toClient(point));
    return verdict === undefined ? undefined : () => verdict;
  }
  const own = geometry.elementOf(node);
  const whyNot = geometry.view.picking ? whyNotPicked : whyNotInFront;
  const reason = own ? undefined : whyNot(scene, geometry, node, point);
  if (reason) return reason;
  const element = elementAt(scene, geometry.toClient(point));
  if (!element || (own ?? geometry.surface())?.contains(element)) return undefined;
  if (!own && passesThrough(scene, geometry, element, point)) return undefined;
  return () => `It is covered by ${describeElement(element)}.`;
}

/**
 * Whether a press on `top` still counts for the view below, as one on a HUD's canvas does. The game
 * must listen elsewhere than on the lower canvas, and no object of the upper one may take the press.
 */
export function passesThrough(scene: Scene, below: Geometry, top: Element, point: Point): boolean {
  const surface = below.surface();
  if (top.localName !== "canvas" || !surface || listensForPresses(surface)) return false;
  const client = below.toClient(point);
  return scene.engines.views().every(({ engine, view }) => {
    if (view.canvas() !== top) return true;
    const hit = ask(engine, () => view.picking?.hitTester()(client));
    return !hit || hit.anywhere === true;
  });
}

/** It draws nothing that a player could see. */
export function isUnseen(graph: SceneGraph, node: SceneNode): boolean {
  return graph.worldAlpha(node) <= UNSEEN_ALPHA || !(graph.draws(node) || graph.childAt(node, 0));
}

/** Without picking, any box in front is a cover, except that of a text, which is likely a caption. */
function whyNotInFront(
  scene: Scene,
  geometry: Geometry,
  node: SceneNode,
  point: Point,
): Reason | undefined {
  const { graph } = scene;
  for (const front of geometry.boxesAt(point)) {
    if (lineageOf(graph, front).includes(node)) return undefined;
    if (graph.text(front) === undefined && !geometry.isCutOff(front, point))
      return () => `It is covered by ${scene.describe(front)}.`;
  }
  return () => "No part of it is drawn there.";
}

function whyNotPicked(
  scene: Scene,
  geometry: Geometry,
  node: SceneNode,
  point: Point,
): Reason | undefined {
  const { graph } = scene;
  const hit = geometry.hitTest(point);
  if (!hit || !reaches(graph, geometry, hit, node)) {
    return () => {
      if (
        hit &&
        !hit.anywhere &&
        (hit.reached || geometry.view.drawOrder || isInFront(graph, hit.struck, node))
      )
        return `It is covered by ${scene.describe(hit.struck)}.`;
      const instead = hit ? `; the press would go to ${scene.describe(hit.receiver)}` : "";
      const { advice = "" } = geometry.view.picking ?? {};
      return `It takes no pointer events there${instead}. ${advice}`.trim();
    };
  }
  const disabled = disabledButton(graph, geometry, hit, node);
  if (!disabled) return undefined;
  return () =>
    `${scene.describe(disabled)} listens for presses but is not interactive, so the press would go to ${scene.describe(hit.receiver)}.`;
}

function reaches(
  graph: SceneGraph,
  geometry: Geometry,
  { struck, receiver, anywhere, reached }: Hit,
  node: SceneNode,
): boolean {
  if (reached) return reached.some((met) => lineageOf(graph, met).includes(node));
  if (lineageOf(graph, struck).includes(node)) return true;
  if (anywhere) return !graph.subtree(node).some((part) => graph.isInteractive(part));
  if (graph.isInteractive(node) || receiver === graph.stage()) return false;
  // What is left is a part of a button, such as its caption, for which another part takes the press.
  const { width, height } = geometry.box(receiver);
  if (Math.min(width, height) >= BACKDROP_SPAN) return false;
  const lineage = lineageOf(graph, node);
  if (lineage.includes(receiver)) return true;
  if (!lineage.includes(graph.parent(receiver) as SceneNode)) return false;
  return isUnseen(graph, receiver) || !isInFront(graph, receiver, node);
}

/** A button that is switched off lets a press through to the panel or the stage around it. */
function disabledButton(
  graph: SceneGraph,
  geometry: Geometry,
  { struck, receiver }: Hit,
  node: SceneNode,
): SceneNode | undefined {
  const around = new Set(lineageOf(graph, receiver));
  if (around.has(node)) return undefined;
  const parts = lineageOf(graph, struck);
  return (parts.includes(node) ? parts : lineageOf(graph, node)).find(
    (part) => !around.has(part) && !graph.isInteractive(part) && geometry.listens(part),
  );
}

/** From the stage down to the node. */
export function lineageOf(graph: SceneGraph, node: SceneNode): SceneNode[] {
  const lineage: SceneNode[] = [];
  for (let at: SceneNode | undefined = node; at; at = graph.parent(at)) lineage.push(at);
  return lineage.reverse();
}

function isInFront(graph: SceneGraph, node: SceneNode, other: SceneNode): boolean {
  const [mine, theirs] = [lineageOf(graph, node), lineageOf(graph, other)];
  const fork = mine.findIndex((ancestor, depth) => ancestor !== theirs[depth]);
  if (fork <= 0) return fork === 0;
  const rival = theirs[fork];
  return !rival || graph.indexOf(mine[fork] as SceneNode) > graph.indexOf(rival);
}
