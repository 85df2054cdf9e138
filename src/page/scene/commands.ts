import {
  describeScene,
  findGameobjects,
  getLocator,
  getSceneHierarchy,
  pickGameobjects,
} from "../../protocol/commands/scene.ts";
import type { Point } from "../../protocol/input/actions.ts";
import type { Clock } from "../clock/clock.ts";
import type { Registry } from "../commands/registry.ts";
import { appearanceOf } from "./appearance.ts";
import { pointerBoxOf } from "./box.ts";
import { describeScreen } from "./describe.ts";
import { DomNode } from "./dom/node.ts";
import { hierarchyOf } from "./hierarchy.ts";
import { controlAt, objectsAt } from "./pick.ts";
import { lineageOf } from "./reach.ts";
import type { Scene } from "./scene.ts";
import { gameArea } from "./stage-dom.ts";
import { TargetResolver } from "./target-resolver.ts";
import { findOnlyTarget, findTarget, stageOf } from "./targets.ts";
import { ownTarget, uniqueTarget } from "./unique-target.ts";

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
  const originOf = (viewport: boolean): Point | undefined =>
    viewport ? { x: 0, y: 0 } : undefined;

  registry.addBuiltIn(getSceneHierarchy, ({ target, depth, limit }) =>
    read(() => {
      const found = target === undefined ? undefined : findTarget(scene, target);
      const top = found?.object ?? stageOf(scene);
      return { ...hierarchyOf(scene, top, depth, limit), note: found?.note };
    }),
  );

  registry.addBuiltIn(describeScene, ({ limit }) => read(() => describeScreen(scene, limit)));

  registry.addBuiltIn(findGameobjects, ({ target, limit, viewport }) =>
    read(() => {
      const resolver = new TargetResolver(scene, target);
      const matches = resolver.all();
      if (matches.length === 0) resolver.refuseIfBlind();
      const objects = matches.slice(0, limit).map((object) => {
        const box = pointerBoxOf(scene, object, originOf(viewport));
        return { ...scene.identityOf(object), ...(box && { box }) };
      });
      const note = matches.length === 0 ? resolver.noMatch().message : undefined;
      const incomplete = matches.length === 0 ? undefined : resolver.whyBlind();
      return { objects, count: objects.length, total: matches.length, note, incomplete };
    }),
  );

  registry.addBuiltIn(pickGameobjects, ({ x, y, limit, viewport }) =>
    read(() => {
      const origin = originOf(viewport) ?? gameArea(scene);
      const client = { x: origin.x + x, y: origin.y + y };
      const objects = objectsAt(scene, client, limit).map((node) => scene.identityOf(node));
      const control = controlAt(scene, client);
      if (!control) return { objects };
      const target =
        control instanceof DomNode
          ? ownTarget(scene, control)
          : uniqueTarget(scene, control, appearanceOf(scene.graph, control));
      const box = pointerBoxOf(scene, findTarget(scene, target).object, origin);
      return { objects, press: { target, box } };
    }),
  );

  registry.addBuiltIn(getLocator, ({ target }) =>
    read(() => {
      const object = findOnlyTarget(scene, target);
      const lineage = scene.graph.isNode(object) ? lineageOf(scene.graph, object) : [];
      return {
        object: scene.identityOf(object),
        target: ownTarget(scene, object),
        ancestors: lineage.slice(0, -1).map((node) => scene.idOf(node)),
      };
    }),
  );
}
