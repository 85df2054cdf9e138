import type { Aspect, SceneGraph, SceneNode } from "./graph.ts";

/** Past this a log is dropped, and its readers look at the whole scene once instead. */
const LOG_LENGTH = 4096;

interface Log {
  nodes: SceneNode[];
  /** How many entries came before `nodes`. */
  start: number;
  /** Nobody has asked since the log was last dropped, so it is not worth keeping. */
  unread: boolean;
  /** The last answer. Readers that keep in step get the same array, and can share work on it. */
  answer?: { from: number; nodes: SceneNode[] };
}

/** Says which nodes have changed since it was last called. Undefined if that is not known. */
export type ChangeReader = () => readonly SceneNode[] | undefined;

/** Logs of the nodes that change. A reader holds only its place, so it needs no disposal. */
export class Changes {
  readonly #logs = new Map<Aspect, Log>();

  constructor(graph: SceneGraph) {
    graph.onChange((aspect, node) => {
      if (!node) return void this.#logs.delete(aspect);
      const log = this.#logs.get(aspect);
      if (!log || log.nodes.push(node) < LOG_LENGTH * 2) return;
      if (log.unread) this.#logs.delete(aspect);
      log.nodes = log.nodes.slice(log.unread ? log.nodes.length : LOG_LENGTH);
      log.start += LOG_LENGTH;
      log.unread = true;
    });
  }

  reader(aspect: Aspect): ChangeReader {
    let last: Log | undefined;
    let place = 0;
    return () => {
      const log = this.#logs.get(aspect) ?? { nodes: [], start: 0, unread: false };
      const known = log === last && place >= log.start;
      const changed = known ? since(log, place) : undefined;
      this.#logs.set(aspect, log);
      log.unread = false;
      last = log;
      place = log.start + log.nodes.length;
      return changed;
    };
  }
}

function since(log: Log, from: number): SceneNode[] {
  const count = log.start + log.nodes.length - from;
  if (log.answer?.from !== from || log.answer.nodes.length !== count)
    log.answer = { from, nodes: log.nodes.slice(from - log.start) };
  return log.answer.nodes;
}
