/** Chromium's debugger, for the game's frame and for each of its workers. */
import { EventEmitter } from "node:events";
import type { CDPSession, Frame } from "playwright-core";
import { CommandError } from "../../protocol/command-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { WORKER_GLOBAL } from "../../protocol/wire.ts";
import { HeapGraph } from "./heap-graph.ts";

export type Session = Pick<CDPSession, "send" | "on" | "off">;

/** A frame has a session of its own only if it has a process of its own. */
export async function openSession(frame: Frame): Promise<CDPSession> {
  const context = frame.page().context();
  if (context.browser()?.browserType().name() !== "chromium")
    throw new CommandError(
      "unsupported",
      "Only Chromium lets a heap be read. Run this test there.",
    );
  const parent = frame.parentFrame();
  return parent
    ? context.newCDPSession(frame).catch(() => openSession(parent))
    : context.newCDPSession(frame.page());
}

/** The id of the script context that has the runtime. */
export async function gameContext(session: Session): Promise<number | undefined> {
  const ids: number[] = [];
  session.on("Runtime.executionContextCreated", ({ context }) => ids.push(context.id));
  await session.send("Runtime.enable");
  await session.send("Runtime.disable");
  for (const contextId of ids) {
    const expression = "typeof window.sameframe?.census?.take";
    const { result } = await session.send("Runtime.evaluate", { expression, contextId });
    if (result.value === "function") return contextId;
  }
  return undefined;
}

/** The game's live workers, from now on. Playwright opens no session on one, so calls go through the page's. */
export async function gameWorkers(page: Session): Promise<Map<string, Session>> {
  const workers = new Map<string, Session>();
  page.on("Target.attachedToTarget", ({ sessionId, targetInfo: { type, title } }) => {
    if (type === "worker" && title !== WORKER_GLOBAL)
      workers.set(sessionId, nested(page, sessionId));
  });
  page.on("Target.detachedFromTarget", ({ sessionId }) => workers.delete(sessionId));
  await page.send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: false });
  return workers;
}

function nested(page: Session, sessionId: string): Session {
  const events = new EventEmitter();
  let lastId = 0;
  page.on("Target.receivedMessageFromTarget", (received) => {
    if (received.sessionId !== sessionId) return;
    const message = JSON.parse(received.message);
    events.emit(message.method ?? "reply", message.params ?? message);
  });
  page.on("Target.detachedFromTarget", (ended) => {
    if (ended.sessionId === sessionId)
      events.emit("reply", { error: { message: "The worker ended." } });
  });
  // Callers await each call before the next, so a reply is to the last.
  const send = (method: string, params?: object): Promise<unknown> =>
    new Promise((resolve, reject) => {
      events.once("reply", ({ result, error }) =>
        error ? reject(new Error(error.message)) : resolve(result),
      );
      const message = JSON.stringify({ id: ++lastId, method, params });
      page.send("Target.sendMessageToTarget", { sessionId, message }).catch(reject);
    });
  return Object.assign(events, { send }) as unknown as Session;
}

/** It collects garbage first. */
export async function takeSnapshot(session: Session): Promise<HeapGraph> {
  let text = "";
  const append = ({ chunk }: { chunk: string }): void => {
    if (text.length <= LIMITS.leaks.snapshotLength) text += chunk;
  };
  session.on("HeapProfiler.addHeapSnapshotChunk", append);
  await session.send("HeapProfiler.takeHeapSnapshot");
  session.off("HeapProfiler.addHeapSnapshotChunk", append);
  if (text.length <= LIMITS.leaks.snapshotLength) return new HeapGraph(JSON.parse(text));
  throw new CommandError(
    "unsupported",
    `The heap is too large to compare: its snapshot has over ${LIMITS.leaks.snapshotLength} characters. If it grows with each round, that is a leak. Try fewer rounds.`,
  );
}
