/**
 * Groups the game's share of a heap by constructor and by what holds it, so that ten objects that
 * pile up in one list stand out from the thousands of their kind that come and go.
 *
 * The game's share is what its globals and its functions lead to. The walk enters nothing of the
 * harness's, and no compiled code, so their growth never counts. Functions are starting points because
 * only the harness may hold them, as it does timers and frame callbacks.
 */
import { clip } from "../../util/text.ts";
import type { Edge, HeapGraph } from "./heap-graph.ts";

export interface HeapGroup {
  /** A constructor's name, or `string`, `number` or `function NAME`. */
  kind: string;
  /** The nearest variable or field of a class on the way to them. */
  holder: string;
  count: number;
  bytes: number;
  /** In those that are collections of a known length. */
  items: number;
  /** The way to the newest. */
  path: string;
}

/** How the walk reached a node, and the group in which its bytes count. */
interface Visit {
  from?: number;
  step: string;
  holder: string;
  group?: HeapGroup;
}

/** Kinds that are only data, and that say nothing as holders. */
export const PLAIN = /^(Object|Array|(Weak)?(Map|Set)|string|number|(\w+\d+\w*)?Array(Buffer)?)$/;
const SKIPPED_TYPES = new Set(["code", "object shape", "synthetic"]);
const SKIPPED_EDGES = /^(map|shared|code|feedback_cell|native_context|script|initial_map)$/;
const LRU_FIELDS = ["first", "last", "items"];
const PATH_STEPS = 6;

export function heapGroups(
  graph: HeapGraph,
  lengths: Map<number, number>,
  harnessScript: number | undefined,
): HeapGroup[] {
  const groups = new Map<string, HeapGroup>();
  const newest = new Map<HeapGroup, number>();
  const visits: Visit[] = new Array(graph.size);
  const isHarness = harnessTest(graph, harnessScript);

  function visit(node: number, from?: number, edge?: Edge): void {
    // The way through the browser's own objects means nothing to a game's author.
    const isInside = edge && isBrowsers(graph, from as number) && edge.type !== "property";
    const parent = edge && !isInside ? visits[from as number] : undefined;
    const step = parent && edge ? stepOf(edge) : "";
    const holder = (step && holderOf(graph, from as number, edge as Edge)) || parent?.holder || "";
    const kind = isInside && isBrowsers(graph, node) ? undefined : kindOf(graph, node);
    // The storage of an array or a table counts as part of it.
    let group = parent?.group;
    if (kind) {
      const key = `${kind} ${holder}`;
      group = groups.get(key) ?? { kind, holder, count: 0, bytes: 0, items: 0, path: "" };
      groups.set(key, group);
      group.count++;
      group.items += lengths.get(node) ?? 0;
      if (graph.id(node) >= graph.id(newest.get(group) ?? node)) newest.set(group, node);
    }
    visits[node] = { from: parent && from, step, holder, group };
    if (group) group.bytes += graph.bytes(node);
  }

  /** Breadth first, so that each object gets the shortest way to it. */
  function walk(isStart: (node: number) => boolean): void {
    const queue: number[] = [];
    for (let node = 0; node < graph.size; node++)
      if (!visits[node] && isStart(node) && !isHarness(node)) queue.push(node);
    for (const node of queue) visit(node);
    for (const node of queue) {
      const edges = graph.edges(node);
      if (isBoundedCache(edges)) continue;
      for (const edge of edges) {
        if (visits[edge.to] || !leadsOn(graph, node, edge) || isHarness(edge.to)) continue;
        visit(edge.to, node, edge);
        queue.push(edge.to);
      }
    }
  }

  walk((node) => graph.type(node) === "object" && isGlobalScope(graph.name(node)));
  walk((node) => graph.type(node) === "closure" && graph.script(node) !== undefined);

  for (const [group, node] of newest) {
    const steps: string[] = [];
    for (let at = visits[node]; at && steps.length < PATH_STEPS; at = visits[at.from ?? -1]) {
      if (at.step) steps.unshift(at.step);
      if (at.step && graph.name(at.from as number).startsWith("system / Context")) break;
    }
    group.path = steps.join("").replace(/^\./, "");
  }
  return [...groups.values()];
}

function isGlobalScope(name: string): boolean {
  return /^(Window|DedicatedWorkerGlobalScope)\b/.test(name);
}

/** The browser's own records, such as those of loads and layouts, grow without the game. */
function isBrowsers(graph: HeapGraph, node: number): boolean {
  return graph.type(node) === "native" && !graph.name(node).startsWith("system /");
}

/** Undefined for what is only a part of another object. */
function kindOf(graph: HeapGraph, node: number): string | undefined {
  const [type, name] = [graph.type(node), graph.name(node)];
  if (type === "closure") return `function ${name}`.trim();
  if (type.endsWith("string")) return "string";
  if (type === "number") return name === "heap number" ? "number" : undefined;
  if (type === "regexp") return "RegExp";
  // An element is named with its attributes.
  if (isBrowsers(graph, node))
    return name.replace(/^Detached /, "").replace(/^(<[\w-]+).*/s, "$1>");
  if (type !== "object" || name.startsWith("system /")) return undefined;
  // V8 names a literal by its first keys.
  return name.startsWith("{") ? "Object" : name;
}

function leadsOn(graph: HeapGraph, from: number, { type, name, to }: Edge): boolean {
  if (type === "weak" || SKIPPED_TYPES.has(graph.type(to))) return false;
  if (type === "internal" && SKIPPED_EDGES.test(name)) return false;
  // Its key leads to a weak map's value too, but the map may be the harness's.
  if (name.includes("pair in WeakMap") && !name.endsWith(`@${graph.id(from)})`)) return false;
  return graph.name(to) !== "system / NativeContext";
}

/** An LRU cache is a pool that may take a thousand rounds to fill, as Pixi's of text sizes does. */
function isBoundedCache(edges: Edge[]): boolean {
  return LRU_FIELDS.every((field) => edges.some(({ name }) => name === field));
}

function stepOf({ type, name }: Edge): string {
  if (type === "element") return "[…]";
  return type === "property" || type === "context" ? `.${clip(name, 40)}` : "";
}

/** Plain data passes on its own holder, since its keys may be data too. */
function holderOf(graph: HeapGraph, from: number, { type, name }: Edge): string | undefined {
  const field = clip(name, 40).replace(/\d+/g, "#");
  if (type === "context") return field;
  const kind = kindOf(graph, from);
  if (type !== "property" || !kind || PLAIN.test(kind)) return undefined;
  return `${isGlobalScope(kind) ? "globalThis" : kind}.${field}`;
}

/** Its functions are known by their script, and its objects by a prototype that is not the page's. */
function harnessTest(graph: HeapGraph, script: number | undefined): (node: number) => boolean {
  const known = new Map<number, boolean>();
  const isMadeThere = (node: number): boolean =>
    script !== undefined && graph.script(node) === script;
  function isOwnPrototype(node: number): boolean {
    if (!known.has(node)) known.set(node, isHarness(node));
    return known.get(node) === true;
  }
  function isHarness(node: number): boolean {
    if (isMadeThere(node)) return true;
    if (graph.type(node) !== "object") return false;
    const edges = graph.edges(node);
    const prototype = edges.find(({ name }) => name === "__proto__");
    if (prototype && graph.type(prototype.to) === "object") return isOwnPrototype(prototype.to);
    const has = (key: string): boolean => edges.some(({ name }) => name === key);
    return has("isPrototypeOf") && !has("propertyIsEnumerable");
  }
  return isHarness;
}
