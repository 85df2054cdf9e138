/**
 * One engine's tree at one moment, laid out for searching.
 *
 * A game changes its objects without telling anyone, so a wait has to read all of them on every
 * frame, and most of that time goes into fetching them from memory. So the tree is walked once for
 * all waits, and each property that a target asks for is read once, into a column. The columns that
 * the last walk was asked for are filled on the way, while each node is at hand. No value is kept
 * from one walk to the next. Neighbours mostly agree (no text, the same class, the same texture),
 * so a column holds runs of equal values, and a target tests each run rather than each node.
 */
import type { SceneNode } from "./adapter.ts";
import { ask, type Engine } from "./engine.ts";

export interface Columns {
  label: string | undefined;
  text: string | undefined;
  textureNames: readonly string[] | undefined;
  /** The node's prototype. */
  kind: unknown;
}

type ColumnName = keyof Columns;

/** A node and all below it, in tree order. */
export interface Branch {
  nodes(): readonly SceneNode[];
  /** The nodes whose value in the column passes. The test is given one node of each run. */
  select<Name extends ColumnName>(
    name: Name,
    test: (value: Columns[Name], node: SceneNode) => boolean,
  ): SceneNode[];
}

/** Run `n` has `values[n]`, and goes from `starts[n]` to `starts[n + 1]`. */
class Column {
  readonly values: unknown[] = [];
  readonly starts: number[] = [];
  #last: unknown = this;

  add(value: unknown, at: number): void {
    if (value === this.#last) return;
    this.#last = value;
    this.values.push(value);
    this.starts.push(at);
  }
}

/** The columns that were asked of the last walk from each root. */
const askedOf = new WeakMap<SceneNode, Set<ColumnName>>();

export class Walk {
  /** The nodes that have children, in tree order. */
  parents: SceneNode[] = [];
  readonly #engine: Engine;
  readonly #asked = new Set<ColumnName>();
  /** Leaves are as their parents list them, perhaps behind a Proxy, until they are handed out. */
  #listed: SceneNode[] = [];
  #columns: Partial<Record<ColumnName, Column>> = {};

  constructor(engine: Engine, root: SceneNode) {
    this.#engine = engine;
    try {
      this.#walk(root, askedOf.get(root) ?? []);
    } catch {
      // A column that cannot be read must fail only the questions that need it.
      ask(engine, () => this.#walk(root, []));
    }
    askedOf.set(root, this.#asked);
  }

  /** Undefined if the walk did not come by `top`. Default: the whole tree. */
  branch(): Branch;
  branch(top: SceneNode): Branch | undefined;
  branch(top?: SceneNode): Branch | undefined {
    const from = top ? this.#listed.indexOf(top) : 0;
    if (from < 0) return undefined;
    const to = top ? this.#endOf(top, from) : this.#listed.length;
    return {
      nodes: () => this.#handOut(this.#listed.slice(from, to)),
      select: (name, test) => this.#select(name, test as () => boolean, from, to),
    };
  }

  #walk(root: SceneNode, names: Iterable<ColumnName>): void {
    const reader = this.#engine.nodes;
    const [listed, parents, stack]: [SceneNode[], SceneNode[], SceneNode[]] = [[], [], [root]];
    this.#columns = Object.fromEntries([...names].map((name) => [name, new Column()]));
    const { label, text, textureNames, kind } = this.#columns;
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (reader.children(node).length > 0) {
        node = reader.unwrap?.(node) ?? node;
        parents.push(node);
        const children = reader.children(node);
        for (let at = children.length - 1; at >= 0; at--) stack.push(children[at] as SceneNode);
      }
      const at = listed.push(node) - 1;
      label?.add(reader.label?.(node), at);
      text?.add(reader.text?.(node), at);
      textureNames?.add(this.#texturesOf(node), at);
      kind?.add(Object.getPrototypeOf(node), at);
    }
    [this.#listed, this.parents] = [listed, parents];
  }

  /** A texture that is read through a Proxy is one too, and has lost its aliases. */
  #texturesOf(node: SceneNode): Columns["textureNames"] {
    const reader = this.#engine.nodes;
    const names = reader.textureNames?.(reader.unwrap?.(node) ?? node);
    return names?.length ? names : undefined;
  }

  #column(name: ColumnName): Column {
    const reader = this.#engine.nodes;
    const read = (node: SceneNode): unknown => {
      if (name === "kind") return Object.getPrototypeOf(node);
      return name === "textureNames" ? this.#texturesOf(node) : reader[name]?.(node);
    };
    this.#columns[name] ??= ask(this.#engine, () => {
      const column = new Column();
      for (const [at, node] of this.#listed.entries()) column.add(read(node), at);
      return column;
    });
    this.#asked.add(name);
    return this.#columns[name];
  }

  #select(
    name: ColumnName,
    test: (value: unknown, node: SceneNode) => boolean,
    from: number,
    to: number,
  ): SceneNode[] {
    const listed = this.#listed;
    const { values, starts } = this.#column(name);
    const found: SceneNode[] = [];
    for (let run = 0; run < values.length; run++) {
      const start = Math.max(starts[run] as number, from);
      const end = Math.min(starts[run + 1] ?? to, to);
      if (start >= end || !test(values[run], listed[start] as SceneNode)) continue;
      for (let at = start; at < end; at++) found.push(listed[at] as SceneNode);
    }
    return this.#handOut(found);
  }

  /** The place after the last of its descendants. */
  #endOf(top: SceneNode, from: number): number {
    const reader = this.#engine.nodes;
    let [at, last] = [from, top];
    for (let child = reader.children(last).at(-1); child; child = reader.children(last).at(-1)) {
      last = reader.children(child).length > 0 ? (reader.unwrap?.(child) ?? child) : child;
      at = this.#listed.indexOf(last, at + 1);
    }
    return at + 1;
  }

  #handOut(nodes: SceneNode[]): SceneNode[] {
    const reader = this.#engine.nodes;
    return reader.unwrap
      ? ask(this.#engine, () => nodes.map((node) => reader.unwrap?.(node) ?? node))
      : nodes;
  }
}
