import { CommandError } from "../../protocol/command-error.ts";
import type { Target } from "../../protocol/commands/target.ts";
import { quote } from "../../util/text.ts";
import { whyIncomplete } from "./blind-spots.ts";
import { noEngine } from "./engine.ts";
import type { Found } from "./find-type.ts";
import type { Scene } from "./scene.ts";
import { TargetResolver } from "./target-resolver.ts";

const LISTED_CANDIDATES = 10;

export function stageOf(scene: Scene): object {
  const stage = scene.isAllDom() ? scene.graph.dom?.root() : scene.graph.stage();
  if (stage) return stage;
  throw noEngine(whyIncomplete(scene) ?? "get_value and list_members still read exposed roots.");
}

/** Every match, in tree order. To ask on each frame, keep a `TargetResolver` instead. */
export function findTargets(scene: Scene, target: Target): object[] {
  return new TargetResolver(scene, target).all();
}

/** The same, for a command to which no match is an answer. It must then be sure of that. */
export function findEveryTarget(scene: Scene, target: Target): object[] {
  const resolver = new TargetResolver(scene, target);
  const matches = resolver.all();
  if (matches.length === 0) resolver.refuseIfBlind();
  return matches;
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
  const lines = listed.map((match) => scene.describe(match));
  const message = `${matches.length} objects match ${quote(target)}. Choose one by instanceId, or add nth or within: ${lines.join(", ")}.`;
  const candidates = listed.map((match) => scene.identityOf(match));
  throw new CommandError("ambiguous_target", message, { matchCount: matches.length, candidates });
}
