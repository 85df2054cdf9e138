import type { Pattern, TargetKeys } from "../../protocol/commands/target.ts";
import type { SceneNode } from "./adapter.ts";
import { typeTest } from "./find-type.ts";
import type { SceneGraph } from "./graph.ts";
import { patternTest } from "./patterns.ts";
import { plainText } from "./plain-text.ts";
import type { Scene } from "./scene.ts";
import { textureTest } from "./texture-names.ts";

type Test = (object: object) => boolean;

/** Tests for the keys that an object meets by itself, wherever it is. `ofNodes` take nodes alone. */
export function keyTests(scene: Scene, keys: TargetKeys): Record<"ofAny" | "ofNodes", Test[]> {
  const { graph } = scene;
  const { instanceId, type, guid, label, text, exact = false, where = {} } = keys;
  const [ofAny, ofNodes]: [Test[], Test[]] = [[], []];
  if (instanceId !== undefined) ofAny.push((object) => scene.idOf(object) === instanceId);
  if (type !== undefined) ofAny.push(typeTest(scene, type));
  if (guid !== undefined) ofAny.push((object) => hasGuid(object, guid));
  for (const [path, wanted] of Object.entries(where)) ofAny.push(scene.whereTest(path, wanted));
  if (label !== undefined) {
    const fits = nameTest(label, true);
    ofNodes.push((node) => fits(graph.label(node)));
  }
  if (text !== undefined) {
    const fits = nameTest(text, exact);
    ofNodes.push((node) => fits(graph.text(node)));
  }
  for (const name of [keys.texture, keys.path]) {
    const fits = name === undefined ? undefined : textureTest(name);
    if (fits) ofNodes.push((node) => graph.textureNames(node).some(fits));
  }
  return { ofAny, ofNodes };
}

function nameTest(wanted: string | Pattern, isWhole: boolean): (name?: string) => boolean {
  if (typeof wanted !== "string") return patternTest(wanted);
  const plain = plainText(wanted);
  if (plain === "") return () => false;
  return (name) => (isWhole ? plainText(name) === plain : plainText(name).includes(plain));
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
