import type { TargetKeys } from "../../protocol/commands/target.ts";
import { composed, tidyText } from "../../util/text.ts";
import { typeTest } from "./find-type.ts";
import type { Aspect, SceneNode } from "./graph.ts";
import { pathAbove, tidyPath } from "./hierarchy-path.ts";
import type { Scene } from "./scene.ts";
import { textureTest } from "./texture-names.ts";

type Test = (object: object) => boolean;

/** Text as it is compared: letter case and the amount of space do not count. */
export function plainText(text: string | undefined): string | undefined {
  return text && composed(tidyText(text)).toLowerCase();
}

/**
 * The keys that an object meets by itself, wherever it is, and what they depend on. If that is
 * anything, the test takes nodes alone.
 */
export function ownKeys(scene: Scene, keys: TargetKeys): { test: Test; aspects: Aspect[] } {
  const { graph } = scene;
  const { instanceId, hierarchyPath, type } = keys;
  const [label, text] = [plainText(keys.label), plainText(keys.text)];
  const tests: Test[] = [];
  const aspects = new Set<Aspect>();
  const add = (aspect: Aspect, test: (node: SceneNode) => boolean): void => {
    aspects.add(aspect);
    tests.push(test);
  };
  if (instanceId !== undefined) tests.push((object) => scene.idOf(object) === instanceId);
  if (type !== undefined) tests.push(typeTest(scene, type));
  if (label !== undefined) add("label", (node) => plainText(graph.label(node)) === label);
  if (text !== undefined)
    add("text", (node) => plainText(graph.text(node))?.includes(text) === true);
  for (const name of [keys.texture, keys.path]) {
    const fits = name === undefined ? undefined : textureTest(name);
    if (fits) add("texture", (node) => graph.textureNames(node).some(fits));
  }
  if (hierarchyPath !== undefined) {
    const path = tidyPath(hierarchyPath);
    add("label", (node) =>
      path ? pathAbove(scene, node, path) !== undefined : node === graph.stage(),
    );
  }
  const all: Test = (object) => tests.every((test) => test(object));
  return { test: tests.length === 1 ? (tests[0] as Test) : all, aspects: [...aspects] };
}

export function atPosition({ graph }: Scene, globalId: string): SceneNode | undefined {
  const [root = "", ...indexes] = globalId.trim().split(".");
  const stage = root.toLowerCase() === "stage" && !indexes.includes("") ? graph.stage() : undefined;
  return indexes.reduce((node, index) => node && graph.childAt(node, Number(index)), stage);
}
