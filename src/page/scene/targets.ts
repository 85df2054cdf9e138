import { CommandError } from "../../protocol/command-error.ts";
import type { Target, TargetKeys } from "../../protocol/commands/target.ts";
import { quote, suggest } from "../../protocol/names.ts";
import type { Found } from "./find-type.ts";
import type { SceneNode } from "./graph.ts";
import { NotYetError } from "./lookup-error.ts";
import type { Scene } from "./scene.ts";

const LISTED_CANDIDATES = 10;

/** For reads: the first match in tree order, with a note if there are more. */
export function findTarget(scene: Scene, target: Target): Found {
  const [object, ...others] = matchesOf(scene, target);
  if (others.length === 0) return { object };
  const note = `${others.length + 1} objects match ${quote(target)}; the first, instanceId ${scene.idOf(object)}, was used.`;
  return { object, note };
}

/** For commands that act: refuses an ambiguous target and lists the candidates. */
export function findOnlyTarget(scene: Scene, target: Target): object {
  const matches = matchesOf(scene, target);
  if (matches.length === 1) return matches[0];
  const candidates = matches.slice(0, LISTED_CANDIDATES).map((match) => scene.identityOf(match));
  const listed = candidates.map(
    ({ instanceId, hierarchyPath }) => `${instanceId} ${hierarchyPath}`,
  );
  const message = `${matches.length} objects match ${quote(target)}. Choose one by instanceId: ${listed.join(", ")}.`;
  throw new CommandError("ambiguous_target", message, { candidates });
}

function matchesOf(scene: Scene, target: Target): [object, ...object[]] {
  const { instanceId, hierarchyPath, globalId, guid, path } = keysOf(target);
  const { graph } = scene;
  const pool = hierarchyPath === undefined ? scene.liveObjects() : atPath(scene, hierarchyPath);
  const placed = globalId === undefined ? undefined : atPosition(scene, globalId);
  const [first, ...others] = pool.filter(
    (object) =>
      (instanceId === undefined || scene.idOf(object) === instanceId) &&
      (globalId === undefined || object === placed) &&
      (guid === undefined || ("guid" in object && String(object.guid) === guid)) &&
      (path === undefined ||
        (graph.isNode(object) && graph.textureNames(object).some((name) => isPath(name, path)))),
  );
  if (first) return [first, ...others];
  throw new NotYetError("not_found", `No live object matches the target ${quote(target)}.`);
}

function keysOf(target: Target): TargetKeys {
  if (typeof target === "number") return { instanceId: target };
  return typeof target === "string" ? { hierarchyPath: target } : target;
}

function isPath(url: string, path: string): boolean {
  return url === path || url.endsWith(`/${path.replace(/^\.?\//, "")}`);
}

function atPath(scene: Scene, path: string): SceneNode[] {
  const stage = scene.graph.stage();
  let nodes = stage ? [stage] : [];
  let walked = "";
  for (const segment of path
    .split("/")
    .map((part) => part.trim())
    .filter(Boolean)) {
    const children = nodes.flatMap((node) => scene.graph.children(node));
    nodes = children.filter((child) => scene.segmentOf(child) === segment);
    if (nodes.length === 0) {
      const names = [...new Set(children.map((child) => scene.segmentOf(child)))];
      const advice = suggest(segment, names, "Its children");
      throw new NotYetError(
        "not_found",
        `${walked || "The stage"} has no child ${quote(segment)}. ${advice}`,
      );
    }
    walked += `/${segment}`;
  }
  return nodes;
}

function atPosition({ graph }: Scene, globalId: string): SceneNode | undefined {
  const [root, ...indexes] = globalId.trim().split(".");
  const stage = root === "stage" ? graph.stage() : undefined;
  return indexes.reduce((node, index) => node && graph.children(node)[Number(index)], stage);
}
