import {
  describeScene,
  findGameobjects,
  getSceneHierarchy,
} from "../../protocol/commands/scene.ts";
import type { Runtime } from "../runtime.ts";
import { describeView } from "./describe.ts";
import { hierarchyOf } from "./hierarchy.ts";
import { TargetResolver } from "./target-resolver.ts";
import { findTarget, stageOf } from "./targets.ts";

export function addSceneCommands(runtime: Runtime): void {
  const { registry, scene } = runtime;
  const { frames } = runtime.clock;

  registry.addBuiltIn(getSceneHierarchy, ({ target, depth, limit }) => {
    const { object, note } =
      target === undefined
        ? { object: stageOf(scene), note: undefined }
        : findTarget(scene, target);
    return { frame: frames.count, ...hierarchyOf(scene, object, depth, limit), note };
  });

  registry.addBuiltIn(describeScene, ({ limit }) => describeView(runtime, limit));

  registry.addBuiltIn(findGameobjects, ({ target, limit }) => {
    const resolver = new TargetResolver(scene, target);
    const matches = resolver.all();
    const objects = matches.slice(0, limit).map((object) => scene.identityOf(object));
    const note = matches.length === 0 ? resolver.noMatch().message : undefined;
    return { frame: frames.count, objects, count: objects.length, total: matches.length, note };
  });
}
