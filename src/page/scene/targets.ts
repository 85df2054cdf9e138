import { CommandError } from "../../protocol/command-error.ts";
import type { Target } from "../../protocol/commands/target.ts";
import { clip, quote } from "../../util/text.ts";
import type { Found } from "./find-type.ts";
import type { Scene } from "./scene.ts";
import { TargetResolver } from "./target-resolver.ts";

const LISTED_CANDIDATES = 10;
const PATH_LENGTH = 120;

export function stageOf({ graph }: Scene): object {
  const stage = graph.stage();
  if (stage) return stage;
  const message =
    "This page has no Pixi stage. get_value and list_members still read exposed roots.";
  throw new CommandError("no_engine", message);
}

/** Every match, in tree order. To ask on each frame, keep a `TargetResolver` instead. */
export function findTargets(scene: Scene, target: Target): object[] {
  return new TargetResolver(scene, target).all();
}

/** For reads: the first match in tree order, with a note if there are more. */
export function findTarget(scene: Scene, target: Target): Found {
  return new TargetResolver(scene, target).first();
}

/** For commands that act: refuses an ambiguous target and lists the candidates. */
export function findOnlyTarget(scene: Scene, target: Target): object {
  const resolver = new TargetResolver(scene, target);
  const matches = resolver.all();
  if (!matches[0]) throw resolver.noMatch();
  if (matches.length === 1) return matches[0];
  const listed = matches.slice(0, LISTED_CANDIDATES);
  const lines = listed.map((match) => describeObject(scene, match));
  const message = `${matches.length} objects match ${quote(target)}. Choose one by instanceId, or add nth or within: ${lines.join(", ")}.`;
  const candidates = listed.map((match) => scene.identityOf(match));
  throw new CommandError("ambiguous_target", message, { candidates });
}

/** One line for a message: `Text 12 /Hud/Text (text "Play", field "caption")`. */
export function describeObject(scene: Scene, object: object): string {
  const { type, instanceId, hierarchyPath, label, text, texture, field } = scene.identityOf(object);
  const names = Object.entries({ label: hierarchyPath ? undefined : label, text, texture, field })
    .filter(([, name]) => name !== undefined)
    .map(([key, name]) => `${key} ${quote(name)}`);
  const path = hierarchyPath && clip(hierarchyPath.replace(/\s+/g, " "), PATH_LENGTH);
  return [type, instanceId, path, names.length > 0 && `(${names.join(", ")})`]
    .filter((part) => part || part === 0)
    .join(" ");
}
