import type { Target, TargetKeys } from "../../protocol/commands/target.ts";
import { tidyText } from "../../util/text.ts";
import { checkClickable } from "./actionability.ts";
import type { SceneNode } from "./adapter.ts";
import type { Appearance } from "./appearance.ts";
import { isControl } from "./dom/controls.ts";
import { DomNode } from "./dom/node.ts";
import type { Scene } from "./scene.ts";
import { findTargets } from "./targets.ts";

/** How far up the tree to look for a name that tells two like buttons apart. */
const NEAREST_SCOPES = 4;
/** A shorter class name is a minifier's, and the next build changes it. */
const SHORTEST_TYPE = 4;

/** Some keys, and the object that they are meant to select. */
type Candidate = [keys: TargetKeys, meant: SceneNode];

/**
 * A target that matches one object, a click on which presses the control. Each candidate is looked
 * up, since a name may be shared with what a description leaves out, such as a hidden screen. What a
 * player sees comes first, then the game's own names, then a place among the matches.
 */
export function uniqueTarget(scene: Scene, control: SceneNode, look: Appearance): Target {
  const { graph } = scene;
  const isPressable = (part: SceneNode): boolean =>
    part === control || checkClickable(scene, part).ok;
  const candidates: Candidate[] = [
    ...look.written
      .filter(isPressable)
      .map((part): Candidate => [{ text: tidyText(graph.text(part)) }, part]),
    ...ownNames(scene, control).map((keys): Candidate => [keys, control]),
  ];
  if (look.image && isPressable(look.image)) {
    const place = look.written.length > 0 ? candidates.length : 0;
    candidates.splice(place, 0, [{ texture: look.texture }, look.image]);
  }
  return firstUnique(scene, candidates, control);
}

/** The same for the object itself, as to read its members. A name that never changes comes first. */
export function ownTarget(scene: Scene, node: SceneNode): Target {
  const { text, texture, type } = scene.namesOf(node);
  const words = tidyText(text);
  const names = [
    ...ownNames(scene, node),
    ...(words ? [{ text: words }] : []),
    ...(texture ? [{ texture }] : []),
    ...(type.length >= SHORTEST_TYPE ? [{ type }] : []),
  ];
  // What a button says is its best name, and a page's ids are not written for people.
  if (words && node instanceof DomNode && isControl(node.element)) names.unshift({ text: words });
  return firstUnique(
    scene,
    names.map((keys): Candidate => [keys, node]),
    node,
  );
}

function firstUnique(scene: Scene, candidates: Candidate[], node: SceneNode): Target {
  const selects = ([keys, meant]: Candidate): boolean => {
    const matches = findTargets(scene, keys);
    return matches.length === 1 && matches[0] === meant;
  };
  const scoped = ([keys, meant]: Candidate): Candidate[] =>
    scopesOf(scene, meant).map((within) => [{ ...keys, within }, meant]);
  const [unique] = candidates.find(selects) ?? candidates.flatMap(scoped).find(selects) ?? [];
  if (unique) return unique;
  const [fewest] = candidates
    .map(([keys, meant]) => ({ keys, meant, matches: findTargets(scene, keys) }))
    .filter(({ meant, matches }) => matches.includes(meant))
    .sort((a, b) => a.matches.length - b.matches.length);
  if (fewest) return { ...fewest.keys, nth: fewest.matches.indexOf(fewest.meant) };
  const { globalId, instanceId } = scene.identityOf(node);
  return globalId === undefined ? instanceId : { globalId };
}

function ownNames(scene: Scene, node: SceneNode): TargetKeys[] {
  const { label, field } = scene.namesOf(node);
  // Beside a canvas, a label finds only the scene's objects.
  if (node instanceof DomNode && node.id) return [{ selector: `#${CSS.escape(node.id)}` }];
  if (node instanceof DomNode && !scene.isAllDom()) {
    const [name] = node.element.classList;
    return name ? [{ selector: `.${CSS.escape(name)}` }] : [];
  }
  return [...(label?.trim() ? [{ label }] : []), ...(field?.trim() ? [{ field }] : [])];
}

function scopesOf(scene: Scene, node: SceneNode): TargetKeys[] {
  const scopes: TargetKeys[] = [];
  for (
    let at = scene.graph.parent(node);
    at && scopes.length < NEAREST_SCOPES;
    at = scene.graph.parent(at)
  )
    scopes.push(...ownNames(scene, at));
  return scopes;
}
