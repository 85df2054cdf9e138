import type { TargetKeys } from "../../protocol/commands/target.ts";
import type { SceneNode } from "./adapter.ts";
import { typeTest } from "./find-type.ts";
import type { SceneGraph } from "./graph.ts";
import { plainText } from "./plain-text.ts";
import type { Scene } from "./scene.ts";
import { textureTest } from "./texture-names.ts";

type Test = (object: object) => boolean;

/** Tests for the keys that an object meets by itself, wherever it is. `ofNodes` take nodes alone. */
export function keyTests(scene: Scene, keys: TargetKeys): Record<"ofAny" | "ofNodes", Test[]> {
  const { graph } = scene;
  const { instanceId, type, guid } = keys;
  const [label, text] = [plainText(keys.label), plainText(keys.text)];
  const [ofAny, ofNodes]: [Test[], Test[]] = [[], []];
  if (instanceId !== undefined) ofAny.push((object) => scene.idOf(object) === instanceId);
  if (type !== undefined) ofAny.push(typeTest(scene, type));
  if (guid !== undefined) ofAny.push((object) => hasGuid(object, guid));
  if (keys.label !== undefined) ofNodes.push((node) => plainText(graph.label(node)) === label);
  if (keys.text !== undefined)
    ofNodes.push((node) => text !== "" && plainText(graph.text(node)).includes(text));
  for (const name of [keys.texture, keys.path]) {
    const fits = name === undefined ? undefined : textureTest(name);
    if (fits) ofNodes.push((node) => graph.textureNames(node).some(fits));
  }
  return { ofAny, ofNodes };
}

export function atPosition(graph: SceneGraph, globalId: string): SceneNode | undefined {
  const [root = "", ...indexes] = globalId.trim().split(".");
  const name = indexes.includes("") ? "" : root.toLowerCase();
  const top: SceneNode | undefined =
    name === "stage" ? graph.stage() : name === "dom" ? graph.dom?.root() : undefined;
  return indexes.reduce((node, index) => node && graph.childAt(node, Number(index)), top);
}

function hasGuid(object: object, guid: string): boolean {
  try {
    return "guid" in object && String(object.guid) === guid;
  } catch {
    // One object's broken getter must not hide the others.
    return false;
  }
}
