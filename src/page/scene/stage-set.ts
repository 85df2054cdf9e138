import type { ChangeReader } from "./changes.ts";
import type { Aspect, SceneNode } from "./graph.ts";
import type { Scene } from "./scene.ts";

/**
 * The nodes on the stage that pass a test. Read again and again, it retests only those that have
 * changed, so the test may depend on nothing but registered types and the aspects that it names.
 */
export class StageSet {
  /** Goes up whenever the members change. */
  version = 0;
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
    this.#aspects = ["place", ...aspects];
    this.#test = test;
  }

  read(): ReadonlySet<SceneNode> {
    const { graph, types, changes } = this.#scene;
    const stage = graph.stage();
    const changed = this.#readers?.map((reader) => reader());
    const comparable = stage === this.#stage && types.version === this.#typesVersion;
    if (changed && comparable && !changed.includes(undefined)) {
      this.#update(changed as SceneNode[][]);
    } else {
      this.version++;
      this.#members.clear();
      this.#unwatched.clear();
      for (const node of stage ? this.#scene.subtree(stage) : []) this.#admit(node);
    }
    this.#stage = stage;
    this.#typesVersion = types.version;
    // Most sets are read once, so watching starts with the second read.
    this.#readers ??= this.#aspects.map((aspect) => changes.reader(aspect));
    return this.#members;
  }

  #update([moved = [], ...altered]: SceneNode[][]): void {
    const scene = this.#scene;
    const { graph } = scene;
    const seen = new Set<SceneNode>();
    let lastParent: SceneNode | undefined;
    let parentOnStage = false;
    for (const root of moved) {
      const parent = graph.parent(root);
      // Siblings tend to come and go together.
      if (parent !== lastParent) {
        lastParent = parent;
        parentOnStage = parent !== undefined && scene.isOnStage(parent);
        // It may have got its first child.
        if (parent && parentOnStage) this.#retest(parent);
      }
      this.#refile(root, parentOnStage || root === this.#stage, seen);
    }
    for (const nodes of altered) {
      for (const node of nodes) if (scene.isOnStage(node)) this.#retest(node);
    }
    for (const node of this.#unwatched) this.#retest(node);
  }

  /** Takes in or drops a subtree. `seen` keeps nested ones from being walked again. */
  #refile(root: SceneNode, onStage: boolean, seen: Set<SceneNode>): void {
    const { graph } = this.#scene;
    const stack: SceneNode[] = [];
    for (let node: SceneNode | undefined = root; node; node = stack.pop()) {
      if (onStage) this.#admit(node);
      else this.#dismiss(node);
      if (!graph.childAt(node, 0) || seen.has(node)) continue;
      seen.add(node);
      for (const child of graph.children(node)) stack.push(child);
    }
  }

  #admit(node: SceneNode): void {
    for (const aspect of this.#readers ? this.#aspects : []) {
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
