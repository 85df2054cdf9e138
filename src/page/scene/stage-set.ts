import type { ChangeReader } from "./changes.ts";
import type { Aspect, SceneNode } from "./graph.ts";
import { movesOf } from "./moves.ts";
import type { Scene } from "./scene.ts";

/**
 * The nodes on the stage that pass a test. Read again and again, it retests only those that have
 * changed, so the test may depend on nothing but registered types and the aspects that it names.
 */
export class StageSet {
  /** Goes up whenever the members change. */
  version = 0;
  /** True after a read that walked the whole stage. */
  isInTreeOrder = false;
  readonly #scene: Scene;
  readonly #test: (node: SceneNode) => boolean;
  readonly #aspects: readonly Aspect[];
  readonly #members = new Set<SceneNode>();
  /** Nodes whose changes the engine cannot report. Each read retests them. */
  readonly #unwatched = new Set<SceneNode>();
  #readers: ChangeReader[] | undefined;
  #stage: SceneNode | undefined;
  #typesVersion = 0;

  constructor(scene: Scene, aspects: readonly Aspect[], test: (node: SceneNode) => boolean) {
    this.#scene = scene;
    this.#aspects = aspects;
    this.#test = test;
  }

  read(): ReadonlySet<SceneNode> {
    const { graph, types, changes } = this.#scene;
    const stage = graph.stage();
    const changed = this.#readers?.map((reader) => reader());
    const comparable = stage === this.#stage && types.version === this.#typesVersion;
    this.isInTreeOrder = !changed || !comparable || changed.includes(undefined);
    if (!this.isInTreeOrder) {
      this.#update(changed as SceneNode[][]);
    } else {
      this.version++;
      this.#members.clear();
      this.#unwatched.clear();
      for (const node of stage ? this.#scene.subtree(stage) : []) {
        if (changed) {
          graph.watch(node, "place");
          this.#admit(node);
        } else this.#retest(node);
      }
    }
    this.#stage = stage;
    this.#typesVersion = types.version;
    // Most sets are read once, so watching starts with the second read.
    this.#readers ??= ["place" as const, ...this.#aspects].map((aspect) => changes.reader(aspect));
    return this.#members;
  }

  #update([moved = [], ...altered]: (readonly SceneNode[])[]): void {
    const scene = this.#scene;
    const { arrived, left } = movesOf(scene, moved);
    if (this.#members.size + this.#unwatched.size > 0) for (const node of left) this.#dismiss(node);
    for (const node of arrived) this.#admit(node);
    for (const nodes of altered) {
      for (const node of nodes) if (scene.isOnStage(node)) this.#retest(node);
    }
    for (const node of this.#unwatched) this.#retest(node);
  }

  #admit(node: SceneNode): void {
    for (const aspect of this.#aspects) {
      if (!this.#scene.graph.watch(node, aspect)) this.#unwatched.add(node);
    }
    this.#retest(node);
  }

  #dismiss(node: SceneNode): void {
    this.#unwatched.delete(node);
    if (this.#members.delete(node)) this.version++;
  }

  #retest(node: SceneNode): void {
    const { size } = this.#members;
    if (this.#test(node)) this.#members.add(node);
    else if (size > 0) this.#members.delete(node);
    if (this.#members.size !== size) this.version++;
  }
}
