import type { Pattern, TargetKeys } from "../../protocol/commands/target.ts";
import { remembering } from "../../util/remembering.ts";
import type { SceneNode } from "./adapter.ts";
import { DomNode } from "./dom/node.ts";
import { typeTest } from "./find-type.ts";
import type { SceneGraph } from "./graph.ts";
import { patternTest } from "./patterns.ts";
import { plainText } from "./plain-text.ts";
import type { Scene } from "./scene.ts";
import { textureTest } from "./texture-names.ts";
import type { Branch } from "./walk.ts";

type Test = (object: object) => boolean;

export interface KeyTests {
  /** For the keys that any live object can meet by itself, wherever it is. */
  ofAny: Test[];
  /** The same for keys that only a node can meet. */
  ofNodes: Test[];
  /** The nodes of a branch that meet one of the keys. It is far quicker than testing each. */
  shortlist(branch: Branch): readonly SceneNode[];
}

/** Of the keys that can make the shortlist, the later ones tend to leave fewer nodes. */
export function keyTests(scene: Scene, keys: TargetKeys): KeyTests {
  const { graph } = scene;
  const { instanceId, type, guid, label, text, exact = false, where = {} } = keys;
  const tests: KeyTests = { ofAny: [], ofNodes: [], shortlist: (branch) => branch.nodes() };
  const { ofAny, ofNodes } = tests;
  if (instanceId !== undefined) ofAny.push((object) => scene.idOf(object) === instanceId);
  if (type !== undefined) {
    const fits = typeTest(scene, type);
    ofAny.push(fits);
    // Elements are all of one class here, whatever their tags.
    tests.shortlist = (branch) =>
      branch.select("kind", (_, node) => node instanceof DomNode || fits(node));
  }
  if (guid !== undefined) ofAny.push((object) => hasGuid(object, guid));
  for (const [path, wanted] of Object.entries(where)) ofAny.push(scene.whereTest(path, wanted));
  for (const name of [keys.texture, keys.path]) {
    if (name === undefined) continue;
    const fits = textureTest(name);
    ofNodes.push((node) => graph.textureNames(node).some(fits));
    tests.shortlist = (branch) =>
      branch.select("textureNames", (names) => names?.some(fits) === true);
  }
  for (const [key, wanted, isWhole] of [
    ["label", label, true],
    ["text", text, exact],
  ] as const) {
    if (wanted === undefined) continue;
    const fits = remembering(nameTest(wanted, isWhole));
    ofNodes.push((node) => fits(graph[key](node)));
    tests.shortlist = (branch) => branch.select(key, fits);
  }
  return tests;
}

function nameTest(wanted: string | Pattern, isWhole: boolean): (name: string) => boolean {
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
