import type { MonitorReport } from "../../protocol/commands/monitor.ts";
import { clip } from "../../util/text.ts";
import type { SoundLog } from "../clock/sources/media/sound-log.ts";
import type { SceneNode } from "../scene/adapter.ts";
import type { Scene } from "../scene/scene.ts";

type Features = MonitorReport["features"];

const MOST_OBJECTS = 2000;
const MOST_KINDS = 100;
/** A box is slow to work out. */
const MOST_BOXES = 24;
/** A place is a cell in a grid with this many to the canvas's side. */
const CELLS = 6;
const MOST_SAVED = 20;
const VALUE_LENGTH = 200;

/** A rough outline of the game's state, by which to tell whether it has come somewhere new. */
export function featuresOf(
  scene: Scene,
  sounds: SoundLog,
): Pick<MonitorReport, "features" | "motion"> {
  const features: Features = savedData();
  for (const name of sounds.lastFrames.keys())
    features.push([`sound ${name?.split("/").pop()}`, ""]);
  let motion = 0;
  for (const [index, [kind, nodes]] of [...kindsOf(scene)].slice(0, MOST_KINDS).entries()) {
    features.push([`count ${kind}`, `${nodes.length}`]);
    for (const node of nodes) {
      const { x, y, z } = Object(Reflect.get(node, "position") ?? node);
      motion = (motion * 31 + (x * 64 || 0) + (y * 192 || 0) + (z * 320 || 0)) | 0;
    }
    if (index >= MOST_BOXES) continue;
    const { x, y, width, height } = scene.graph.bounds(nodes.at(-1) as SceneNode);
    motion = (motion * 31 + Math.round((x + 3 * y + 5 * width) * 1e4)) | 0;
    const cell = [x + width / 2, y + height / 2].map((at) => Math.floor(at * CELLS));
    if (nodes.length === 1) features.push([`place ${kind}`, cell.join()]);
  }
  return { features, motion };
}

/** The objects that show, by what they are called. Texts are left to `describe_scene`. */
function kindsOf(scene: Scene): Map<string, SceneNode[]> {
  const { graph } = scene;
  const kinds = new Map<string, SceneNode[]>();
  const stack = [graph.stage()];
  for (let seen = 0, node = stack.pop(); node && seen < MOST_OBJECTS; node = stack.pop(), seen++) {
    if (!graph.isVisible(node)) continue;
    for (const child of graph.children(node)) stack.push(child);
    if (!graph.draws(node) || graph.text(node) !== undefined) continue;
    const name = graph.label(node) || graph.textureNames(node)[0] || scene.typeOf(node);
    const kind = clip(name.slice(name.lastIndexOf("/") + 1), 40).replace(/\d+/g, "#");
    if (!kinds.get(kind)?.push(node)) kinds.set(kind, [node]);
  }
  return kinds;
}

function savedData(): Features {
  try {
    return [globalThis.localStorage, globalThis.sessionStorage].flatMap((storage) =>
      Object.keys(storage)
        .sort()
        .slice(0, MOST_SAVED)
        .map((key): Features[number] => [
          `saved ${key}`,
          clip(`${storage.getItem(key)}`, VALUE_LENGTH),
        ]),
    );
  } catch {
    // A sandboxed frame may not have any.
    return [];
  }
}
