import {
  describeScene,
  findGameobjects,
  getSceneHierarchy,
} from "../../protocol/commands/scene.ts";
import type { Clock } from "../clock/clock.ts";
import type { Registry } from "../commands/registry.ts";
import { pointerBoxOf } from "./box.ts";
import { describeScreen } from "./describe.ts";
import { hierarchyOf } from "./hierarchy.ts";
import type { Scene } from "./scene.ts";
import { TargetResolver } from "./target-resolver.ts";
import { findTarget, stageOf } from "./targets.ts";

interface Parts {
  registry: Registry;
  scene: Scene;
  clock: Clock;
}

export function addSceneCommands({ registry, scene, clock }: Parts): void {
  const read = <Result>(work: () => Result): Result & { frame: number } => ({
    frame: clock.frames.count,
    ...scene.graph.snapshot.during(work),
  });

  registry.addBuiltIn(getSceneHierarchy, ({ target, depth, limit }) =>
    read(() => {
      const found = target === undefined ? undefined : findTarget(scene, target);
      const top = found?.object ?? stageOf(scene);
      return { ...hierarchyOf(scene, top, depth, limit), note: found?.note };
    }),
  );

  registry.addBuiltIn(describeScene, ({ limit }) => read(() => describeScreen(scene, limit)));

  registry.addBuiltIn(findGameobjects, ({ target, limit }) =>
    read(() => {
      const resolver = new TargetResolver(scene, target);
      const matches = resolver.all();
      if (matches.length === 0) resolver.refuseIfBlind();
      const objects = matches.slice(0, limit).map((object) => {
        const box = pointerBoxOf(scene, object);
        return { ...scene.identityOf(object), ...(box && { box }) };
      });
      const note = matches.length === 0 ? resolver.noMatch().message : undefined;
      const incomplete = matches.length === 0 ? undefined : resolver.whyBlind();
      return { objects, count: objects.length, total: matches.length, note, incomplete };
    }),
  );
}
