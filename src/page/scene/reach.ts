import type { Rect } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import type { Runtime } from "../runtime.ts";
import type { SceneGraph } from "./graph.ts";
import type { Hit } from "./pointer-model.ts";
import { describeElement, elementAt } from "./stage-dom.ts";
import { describeObject } from "./targets.ts";

/** Words a reason, as a sentence. */
export type Excuse = () => string;

/** Games give a hit area alpha 0, or a token amount above it. */
const UNSEEN_ALPHA = 0.005;
/** An object that spans this much of the canvas both ways is a backdrop or a veil, not a button. */
const BACKDROP_SPAN = 0.9;

/** Why a press at `place`, in fractions of the canvas, would not be a press on the object. */
export function whyMissed(
  runtime: Runtime,
  object: object,
  place: Point,
  canvas: Rect,
): Excuse | undefined {
  const { engine, scene } = runtime;
  const client = { x: canvas.x + place.x * canvas.width, y: canvas.y + place.y * canvas.height };
  const own = engine.pointer.elementOf(object);
  if (own) return whyCovered(runtime, own, client);
  const hit = engine.pointer.hitTest(client);
  if (!hit || !reaches(runtime, hit, object)) {
    if (hit && isInFront(scene.graph, hit.struck, object)) {
      return () => `It is covered by ${describeObject(scene, hit.struck)}.`;
    }
    return () => {
      const instead = hit ? `; the press would go to ${describeObject(scene, hit.receiver)}` : "";
      return `It takes no pointer events there${instead}. See its eventMode and hitArea, and its ancestors' interactiveChildren.`;
    };
  }
  const disabled = disabledButton(runtime, hit, object);
  if (disabled) {
    return () =>
      `${describeObject(scene, disabled)} listens for presses but is not interactive, so the press would go to ${describeObject(scene, hit.receiver)}.`;
  }
  return whyCovered(runtime, engine.pointer.surface() ?? engine.canvas(), client);
}

function whyCovered(
  runtime: Runtime,
  surface: Element | undefined,
  client: Point,
): Excuse | undefined {
  const element = elementAt(runtime, client);
  if (!element || surface?.contains(element)) return undefined;
  return () => `It is covered by ${describeElement(element)}.`;
}

export function isUnseen({ engine, scene: { graph } }: Runtime, node: object): boolean {
  if (graph.worldAlpha(node) <= UNSEEN_ALPHA) return true;
  return !engine.pointer.draws(node) && !graph.childAt(node, 0);
}

function reaches(runtime: Runtime, { struck, receiver }: Hit, object: object): boolean {
  const { graph } = runtime.scene;
  const lineage = lineageOf(graph, object);
  if (lineageOf(graph, struck).includes(object)) return true;
  if (graph.isInteractive(object)) return false;
  // What is left is a part of a button, such as its caption, for which another part takes the press.
  const { width, height } = graph.bounds(receiver);
  if (receiver === graph.stage() || Math.min(width, height) >= BACKDROP_SPAN) return false;
  if (lineage.includes(receiver)) return true;
  if (!lineage.includes(graph.parent(receiver) as object)) return false;
  return isUnseen(runtime, receiver) || !isInFront(graph, receiver, object);
}

/** A button that is switched off lets a press through to the panel or the stage around it. */
function disabledButton(
  { engine, scene: { graph } }: Runtime,
  { struck, receiver }: Hit,
  object: object,
): object | undefined {
  const around = new Set(lineageOf(graph, receiver));
  if (around.has(object)) return undefined;
  const parts = lineageOf(graph, struck);
  return (parts.includes(object) ? parts : lineageOf(graph, object)).find(
    (node) => !around.has(node) && !graph.isInteractive(node) && engine.pointer.listens(node),
  );
}

/** From the stage down to the node. */
function lineageOf(graph: SceneGraph, node: object): object[] {
  const lineage: object[] = [];
  for (let at: object | undefined = node; at; at = graph.parent(at)) lineage.push(at);
  return lineage.reverse();
}

function isInFront(graph: SceneGraph, node: object, other: object): boolean {
  const [mine, theirs] = [lineageOf(graph, node), lineageOf(graph, other)];
  const fork = mine.findIndex((ancestor, depth) => ancestor !== theirs[depth]);
  if (fork <= 0) return fork === 0;
  const siblings = graph.children(mine[fork - 1] as object);
  return siblings.indexOf(mine[fork] as object) > siblings.indexOf(theirs[fork] as object);
}
