import type { Checkpoint } from "../../protocol/recording.ts";
import { randomDraws } from "../clock/sources/random.ts";
import { isIgnored } from "../platform/shadow-roots.ts";
import type { NodeReader, SceneNode } from "../scene/adapter.ts";
import type { Engines } from "../scene/engines.ts";

/** A checkpoint costs the same in a scene of any size: it reads this many objects, and of one parent's. */
const [MOST_NODES, MOST_CHILDREN] = [200, 50];
const MOST_ELEMENTS = 1000;
/** Places count in steps of 1/64, since the last digits of `Math.sin` differ between browsers. */
const PLACE_STEPS = 64;

/** Once a second, and twice in the first, which is all that many tests run. */
export function isCheckpointFrame(frame: number): boolean {
  return frame % 60 === 0 || frame === 10 || frame === 30;
}

/** It asks for no bounds, which an engine works out and keeps, and so changes nothing. */
export function takeCheckpoint(engines: Engines): Checkpoint {
  const hash = new Hash();
  const views = engines.views();
  if (views.length === 0 || engines.hasOnlyOverlays()) addPage(hash);
  for (const { engine, view } of views) {
    try {
      if (view.digest) for (const value of view.digest()) hash.add(value);
      else addTrees(hash, engine.nodes, [...view.trees()]);
    } catch {
      // An object that cannot be read now cannot be in the replay either.
    }
  }
  return { random: randomDraws(), scene: hash.value >>> 0 };
}

function addTrees(hash: Hash, reader: NodeReader, queue: SceneNode[]): void {
  for (const node of queue) {
    const children = reader.children(node);
    const isVisible = reader.isVisible(node);
    const { x, y, z } = Object(Reflect.get(node, "position") ?? node);
    for (const value of [children.length, +isVisible, reader.text?.(node), x, y, z])
      hash.add(value);
    const stride = Math.ceil(children.length / MOST_CHILDREN);
    for (let at = 0; isVisible && at < children.length && queue.length < MOST_NODES; at += stride)
      queue.push(children[at] as SceneNode);
  }
}

/** For a game with no scene. What is not shown may be a browser extension's, and is left out. */
function addPage(hash: Hash): void {
  const elements = document.body?.getElementsByTagName("*") ?? [];
  for (let [at, shown] = [0, 0]; at < MOST_ELEMENTS && shown < MOST_NODES; at++) {
    const element = elements[at] as HTMLElement | undefined;
    if (!element) return;
    if (!element.checkVisibility() || isIgnored(element)) continue;
    const { left, top, transform } = element.style ?? {};
    const texts = [...element.childNodes].map((node) => node instanceof Text && node.data.trim());
    const facts = [element.getAttribute("class"), left, top, transform, ...texts].filter(Boolean);
    for (const fact of facts) hash.add(fact);
    if (facts.length > 0) shown++;
  }
}

/** FNV-1a, over whole numbers in place of bytes. */
class Hash {
  value = 0x811c9dc5;

  add(given: unknown): void {
    if (typeof given === "number") this.#mix(Math.round(given * PLACE_STEPS));
    if (typeof given !== "string") return;
    for (let at = 0; at < Math.min(given.length, 200); at++) this.#mix(given.charCodeAt(at));
  }

  #mix(whole: number): void {
    this.value = Math.imul(this.value ^ whole, 0x01000193);
  }
}
