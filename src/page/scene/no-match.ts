import { asKeys } from "../../common/target-keys.ts";
import type { Target } from "../../protocol/commands/target.ts";
import { quote, suggest } from "../../util/text.ts";
import { fieldValue } from "./fields.ts";
import { renamingHint } from "./find-type.ts";
import { explainPath } from "./hierarchy-path.ts";
import type { Scene } from "./scene.ts";
import { shortTextureName } from "./texture-names.ts";

/** Says which part of a target found nothing, and what the scene has instead. */
export function explainNoMatch(
  scene: Scene,
  target: Target,
  count: (target: Target) => number,
): string {
  const { nth, ...keys } = asKeys(target);
  const { within, hierarchyPath, text } = keys;
  if (within !== undefined && count(within) === 0) return explainNoMatch(scene, within, count);
  const brokenPath = hierarchyPath === undefined ? undefined : explainPath(scene, hierarchyPath);
  if (brokenPath) {
    const name = `${hierarchyPath}`.trim();
    const meant = name && [{ label: name }, { text: name }].find((other) => count(other) > 0);
    return meant ? `${brokenPath} A string is a path; ${quote(meant)} matches.` : brokenPath;
  }
  const opening = `No live object matches the target ${quote(target)}.`;
  const matches = nth === undefined ? 0 : count(keys);
  if (matches > 0) return `${opening} Without nth, ${matches} match; nth counts from 0.`;
  const inDom = text === undefined ? 0 : count({ text, within: "/DOM" });
  if (inDom > 0 && count({ text }) === 0)
    return `${opening} It is part of a text in the DOM, which beside an engine takes a whole text, a selector, or within "/DOM".`;
  const root = scene.isAllDom() && scene.graph.dom?.root();
  for (const [key, [heading, namesOf, shorten = String]] of Object.entries(namers(scene))) {
    const wanted: string | undefined = Reflect.get(keys, key);
    if (wanted === undefined || count({ [key]: wanted }) > 0) continue;
    const found = new Set(
      (root ? scene.graph.subtree(root) : scene.liveObjects()).flatMap(namesOf),
    );
    const names = new Set([...found].flatMap((name) => (name ? shorten(name) : [])));
    return `${opening} ${suggest(wanted, [...names], heading)}${key === "type" ? renamingHint(scene) : ""}`;
  }
  return opening;
}

type Namer = [
  heading: string,
  namesOf: (object: object) => readonly (string | undefined)[],
  shorten?: (name: string) => string,
];

function namers(scene: Scene): Record<string, Namer> {
  const { graph } = scene;
  const textures: Namer = [
    "Textures",
    (object) => (graph.isNode(object) ? graph.textureNames(object) : []),
    shortTextureName,
  ];
  const fieldsOf = (holder: object): string[] =>
    Object.keys(holder).filter(
      (key) => !/^(_|parent)/.test(key) && graph.isNode(fieldValue(holder, key)),
    );
  const fields = (object: object): string[] => {
    if (object === graph.stage()) return [object, ...scene.holdersOffStage()].flatMap(fieldsOf);
    return graph.isNode(object) && graph.children(object).length > 0 ? fieldsOf(object) : [];
  };
  return {
    label: ["Labels", (object) => (graph.isNode(object) ? [graph.label(object)] : [])],
    text: ["Texts", (object) => (graph.isNode(object) ? [graph.text(object)] : [])],
    texture: textures,
    path: textures,
    type: ["Types", (object) => [scene.typeOf(object)]],
    field: ["Fields", fields],
  };
}
