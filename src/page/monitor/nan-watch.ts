import type { Fault } from "../../protocol/commands/monitor.ts";
import { clip, quote } from "../../util/text.ts";
import { around } from "../platform/patch.ts";
import type { SceneNode } from "../scene/adapter.ts";
import type { Scene } from "../scene/scene.ts";

type NanFault = Omit<Fault, "frame">;

/** NaN spreads and stays, so objects are checked only now and then: about this many a frame. */
const OBJECTS_PER_FRAME = 20;
const SHORTEST_INTERVAL = 10;
/** A 2D game may draw at NaN for a moment as it starts, and nobody sees that. */
const FRAMES_OF_BAD_DRAWS = 10;
/** The 2D calls that place something, and where x is among their parameters. */
const PLACING = {
  fillRect: 0,
  strokeRect: 0,
  rect: 0,
  arc: 0,
  translate: 0,
  drawImage: 1,
  fillText: 1,
};

/** Finds the first object that is shown at NaN. The others usually follow from it. */
export class NanWatch {
  readonly #scene: Scene;
  #isFound = false;
  #untilCheck = SHORTEST_INTERVAL;
  #badDraw: NanFault | undefined;
  #badFrames = 0;

  constructor(scene: Scene) {
    this.#scene = scene;
    for (const [name, first] of Object.entries(PLACING)) {
      around(CanvasRenderingContext2D.prototype, name, (call, _, given) => {
        const x = given.length === 9 ? 5 : first;
        if (Number.isNaN(given[x]) || Number.isNaN(given[x + 1])) this.#badDraw ??= badDraw(name);
        return call();
      });
    }
  }

  atFrameEnd(): NanFault | undefined {
    if (this.#isFound) return undefined;
    const draw = this.#badDraw;
    this.#badDraw = undefined;
    this.#badFrames = draw ? this.#badFrames + 1 : 0;
    if (this.#badFrames < FRAMES_OF_BAD_DRAWS)
      return --this.#untilCheck > 0 ? undefined : this.checkObjects();
    this.#isFound = true;
    return draw;
  }

  checkObjects(): NanFault | undefined {
    const scene = this.#scene;
    const nodes = this.#isFound || !scene.engines.hasOwnView() ? [] : scene.onStage();
    this.#untilCheck = Math.max(SHORTEST_INTERVAL, nodes.length / OBJECTS_PER_FRAME);
    for (const node of nodes) {
      const member = memberAtNan(node);
      if (!member || scene.graph.hiddenBy(node)) continue;
      this.#isFound = true;
      const { type, label, text, texture, field, hierarchyPath } = scene.identityOf(node);
      const name = label ?? field ?? texture ?? text;
      const message = `${type}${name ? ` ${quote(clip(name, 60))}` : ""} has NaN as its ${member}.`;
      return { kind: "nan", message, target: hierarchyPath, member };
    }
    return undefined;
  }
}

/** Engines keep an object's place in `x` and `y`, or in a `position`. */
function memberAtNan(node: SceneNode): string | undefined {
  const isOwn = "x" in node;
  const place = (isOwn ? node : Reflect.get(node, "position")) as Record<string, unknown> | null;
  if (!place) return undefined;
  const axis = Number.isNaN(place.x)
    ? "x"
    : Number.isNaN(place.y)
      ? "y"
      : Number.isNaN(place.z) && "z";
  return axis ? `${isOwn ? "" : "position."}${axis}` : undefined;
}

function badDraw(method: string): NanFault {
  const message = `${method} is called at NaN, frame after frame.`;
  // The harness's own calls have no address.
  const calls = new Error().stack?.split("\n").filter((line) => line.includes("://")) ?? [];
  return { kind: "nan", message, stack: [message, ...calls].join("\n") };
}
