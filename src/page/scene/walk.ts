/**
 * One engine's tree at one moment, laid out for searching.
 *
 * A game changes its objects without telling anyone, so a wait has to read all of them on every
 * frame. What can be saved is reading them once for each wait. The tree is walked once, and each
 * property that some target asks for is read once, into a column. Neighbours mostly agree (no text,
 * the same class, the same texture), so a column holds runs of equal values, and a target tests each
 * run rather than each node.
 */
import type { NodeReader, SceneNode } from "./adapter.ts";
import { ask, type Engine } from "./engine.ts";

export interface Columns {
  label: string | undefined;
  text: string | undefined;
  textureNames: readonly string[] | undefined;
  /** The node's prototype. */
  kind: unknown;
}

export type ColumnTest<Name extends keyof Columns> = (
  value: Columns[Name],
  node: SceneNode,
) => boolean;

/** Run `n` has `values[n]`, and goes from `starts[n]` to `starts[n + 1]`. */
interface Runs {
  values: unknown[];
  starts: number[];
}

const READERS: { [Name in keyof Columns]: (reader: NodeReader, node: SceneNode) => Columns[Name] } =
  {
    label: (reader, node) => reader.label?.(node),
    text: (reader, node) => reader.text?.(node),
    textureNames: (reader, node) => {
      const names = reader.textureNames?.(node);
      return names?.length ? names : undefined;
    },
    kind: (_, node) => Object.getPrototypeOf(node),
  };

export class Walk {
  /** The root and all below it, in tree order. */
  readonly nodes: readonly SceneNode[];
  /** Those that have children. */
  readonly parents: readonly SceneNode[];
  readonly #engine: Engine;
  readonly #columns = new Map<string, Runs>();

  constructor(engine: Engine, root: SceneNode) {
    const reader = engine.nodes;
    const [nodes, parents, stack]: [SceneNode[], SceneNode[], SceneNode[]] = [[], [], [root]];
    ask(engine, () => {
      for (let next = stack.pop(); next; next = stack.pop()) {
        const node = reader.unwrap?.(next) ?? next;
        nodes.push(node);
        const children = reader.children(node);
        if (children.length > 0) parents.push(node);
        for (let index = children.length - 1; index >= 0; index--)
          stack.push(children[index] as SceneNode);
      }
    });
    this.nodes = nodes;
    this.parents = parents;
    this.#engine = engine;
  }

  /** The nodes whose value in the column passes. The test is given the first node of each run. */
  select<Name extends keyof Columns>(name: Name, test: ColumnTest<Name>): SceneNode[] {
    const { nodes } = this;
    const { values, starts } = this.#columns.get(name) ?? this.#read(name);
    const found: SceneNode[] = [];
    for (let run = 0; run < values.length; run++) {
      const start = starts[run] as number;
      if (!test(values[run] as Columns[Name], nodes[start] as SceneNode)) continue;
      const end = starts[run + 1] ?? nodes.length;
      for (let at = start; at < end; at++) found.push(nodes[at] as SceneNode);
    }
    return found;
  }

  #read(name: keyof Columns): Runs {
    const { nodes } = this;
    const [read, reader] = [READERS[name], this.#engine.nodes];
    const runs: Runs = { values: [], starts: [] };
    ask(this.#engine, () => {
      let last: unknown = runs;
      for (let at = 0; at < nodes.length; at++) {
        const value = read(reader, nodes[at] as SceneNode);
        if (value === last) continue;
        last = value;
        runs.values.push(value);
        runs.starts.push(at);
      }
    });
    this.#columns.set(name, runs);
    return runs;
  }
}
