import { quote, suggest } from "../../protocol/names.ts";
import { NotYetError } from "./lookup-error.ts";
import type { Scene } from "./scene.ts";
import { classesOf } from "./type-names.ts";

export interface Found {
  object: object;
  note?: string;
}

/** The live instance with the lowest id. One on the stage comes before one that is only tracked. */
export function findByType(scene: Scene, typeName: string): Found {
  const name = typeName.trim();
  const bound = scene.types.bind(name);
  const live = scene.liveObjects();
  const instances = live.filter((object) =>
    bound ? object instanceof bound.type : unregisteredNames(scene, object).includes(name),
  );
  if (instances.length === 0) throw noInstance(scene, name, live, bound?.name);
  const onStage = instances.filter((object) => scene.isOnStage(object));
  const candidates = onStage.length > 0 ? onStage : instances;
  const object = candidates.reduce((a, b) => (scene.idOf(b) < scene.idOf(a) ? b : a));
  const ambiguity =
    candidates.length > 1 &&
    `${candidates.length} live instances of ${name}; the one with the lowest instanceId, ${scene.idOf(object)}, was used. Pass target to choose.`;
  return { object, note: [bound?.note, ambiguity].filter(Boolean).join(" ") || undefined };
}

function unregisteredNames(scene: Scene, object: object): string[] {
  const engineTypes = scene.graph.isNode(object) ? scene.graph.types(object) : [];
  return [...engineTypes, ...classesOf(object).map(({ name }) => name)];
}

function noInstance(scene: Scene, name: string, live: object[], registered?: string): NotYetError {
  if (registered) {
    const message = `No live instance of ${registered}: none is on the stage or tracked.`;
    return new NotYetError("not_found", message);
  }
  const known = new Set([...scene.types.names(), ...live.map((object) => scene.typeOf(object))]);
  const advice = suggest(name, [...known].sort(), "Known types");
  return new NotYetError("not_found", `No live object has the type ${quote(name)}. ${advice}`);
}
