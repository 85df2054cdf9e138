/** V8's heap snapshot, as JSON. Nodes and edges are rows of numbers in flat arrays. */
export interface HeapSnapshot {
  snapshot: {
    meta: {
      node_fields: string[];
      node_types: [string[]];
      edge_types: [string[]];
      location_fields: string[];
    };
  };
  nodes: number[];
  edges: number[];
  locations: number[];
  strings: string[];
}

export interface Edge {
  type: string;
  /** Empty for an array's item. */
  name: string;
  to: number;
}

const EDGE_FIELDS = 3;

/** Reads a snapshot. A node is its row's number. */
export class HeapGraph {
  readonly size: number;
  readonly #heap: HeapSnapshot;
  readonly #width: number;
  readonly #firstEdges: Uint32Array;
  readonly #scripts = new Map<number, number>();

  constructor(heap: HeapSnapshot) {
    const { node_fields, location_fields } = heap.snapshot.meta;
    this.#heap = heap;
    this.#width = node_fields.length;
    this.size = heap.nodes.length / this.#width;
    this.#firstEdges = new Uint32Array(this.size + 1);
    for (let node = 0, edges = 0; node < this.size; node++) {
      edges += this.#field(node, 4) * EDGE_FIELDS;
      this.#firstEdges[node + 1] = edges;
    }
    for (let at = 0; at < heap.locations.length; at += location_fields.length)
      this.#scripts.set(Number(heap.locations[at]) / this.#width, Number(heap.locations[at + 1]));
  }

  type(node: number): string {
    return this.#heap.snapshot.meta.node_types[0][this.#field(node, 0)] as string;
  }

  /** An object's constructor, a function's name, or a string's text. */
  name(node: number): string {
    return this.#heap.strings[this.#field(node, 1)] as string;
  }

  /** It is the same in every snapshot, and a later object has a greater one. */
  id(node: number): number {
    return this.#field(node, 2);
  }

  bytes(node: number): number {
    return this.#field(node, 3);
  }

  /** The id of the script that has the function, or the object's constructor. */
  script(node: number): number | undefined {
    return this.#scripts.get(node);
  }

  edges(node: number): Edge[] {
    const { edges, strings, snapshot } = this.#heap;
    const found: Edge[] = [];
    const end = this.#firstEdges[node + 1] as number;
    for (let at = this.#firstEdges[node] as number; at < end; at += EDGE_FIELDS) {
      const type = snapshot.meta.edge_types[0][edges[at] as number] as string;
      const name = type === "element" || type === "hidden" ? "" : strings[edges[at + 1] as number];
      found.push({ type, name: name as string, to: (edges[at + 2] as number) / this.#width });
    }
    return found;
  }

  #field(node: number, index: number): number {
    return this.#heap.nodes[node * this.#width + index] as number;
  }
}
