import { asKeys } from "../../common/target-keys.ts";
import type { Pattern, Target } from "../../protocol/commands/target.ts";
import { quote, suggest } from "../../util/text.ts";
import { fieldsOf } from "./fields.ts";
import { renamingHint } from "./find-type.ts";
import { explainPath } from "./hierarchy-path.ts";
import { literalOf } from "./patterns.ts";
import type { Scene } from "./scene.ts";
import { shortTextureName } from "./texture-names.ts";

/** Says which part of a target found nothing, and what the scene has instead. */
export function explainNoMatch(
  scene: Scene,
  target: Target,
  count: (target: Target) => number,
): string {
  const { nth, ...keys } = asKeys(target);
  const { within, parentOf, hierarchyPath, text } = keys;
  const missing = [within, parentOf].find((other) => other !== undefined && count(other) === 0);
  if (missing !== undefined) return explainNoMatch(scene, missing, count);
  const brokenPath = hierarchyPath === undefined ? undefined : explainPath(scene, hierarchyPath);
  if (brokenPath) {
    const name = `${hierarchyPath}`.trim();
    const meant = name && [{ label: name }, { text: name }].find((other) => count(other) > 0);
    return meant ? `${brokenPath} A string is a path; ${quote(meant)} matches.` : brokenPath;
  }
  const opening = `No live object matches the target ${quote(target)}.`;
  const matches = nth === undefined ? 0 : count(keys);
  if (matches > 0) return `${opening} Without nth, ${matches} match; nth counts from 0.`;
  for (const key of ["where", "exact"] as const) {
    const { [key]: qualifier, ...others } = keys;
    const looser = qualifier && Object.keys(others).length > 0 ? count(others) : 0;
    if (looser > 0) return `${opening} Without ${key}, ${looser} match.`;
  }
  const inDom = text === undefined ? 0 : count({ text, within: "/DOM" });
  if (inDom > 0 && count({ text }) === 0)
    return `${opening} It is part of a text in the DOM, which beside an engine takes a whole text, a selector, or within "/DOM".`;
  const root = scene.isAllDom() && scene.graph.dom?.root();
  for (const [key, [heading, namesOf, shorten = String]] of Object.entries(namers(scene))) {
    const wanted: string | Pattern | undefined = Reflect.get(keys, key);
    if (wanted === undefined || count({ [key]: wanted }) > 0) continue;
    const found = new Set(
      (root ? scene.graph.subtree(root) : scene.liveObjects()).flatMap(namesOf),
    );
    const names = new Set([...found].flatMap((name) => (name ? shorten(name) : [])));
    return `${opening} ${suggest(literalOf(wanted), [...names], heading)}${key === "type" ? renamingHint(scene) : ""}`;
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
  const namesIn = (holder: object): string[] =>
    [...fieldsOf(graph, holder, scene.privateMembers).values()]
      .reverse()
      .filter((key) => !key.startsWith("parent"));
  const fields = (object: object): string[] => {
    if (object === graph.stage()) return [object, ...scene.holdersOffStage()].flatMap(namesIn);
    return graph.isNode(object) && graph.children(object).length > 0 ? namesIn(object) : [];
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
