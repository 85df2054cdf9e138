import v8 from "node:v8";
import { runInNewContext } from "node:vm";
import type { Rig } from "./rig.ts";

/** Bytes in use after a garbage collection, and the number of buffers on the GPU. */
export type Memory = Record<"page" | "worker" | "node" | "buffers", number>;

export async function measureMemory(rig: Rig): Promise<Memory> {
  const session = await rig.page.context().newCDPSession(rig.page);
  const { targetInfos } = await session.send("Target.getTargets");
  const worker = targetInfos.find(({ url }) => url === rig.worker?.url());
  const { sessionId } = await session.send("Target.attachToTarget", {
    targetId: `${worker?.targetId}`,
  });
  // Playwright gives no session for a worker, so its messages go through the page's.
  const askWorker = async (method: string) => {
    const reply = new Promise((resolve) =>
      session.once("Target.receivedMessageFromTarget", resolve),
    );
    const message = JSON.stringify({ id: 1, method });
    await session.send("Target.sendMessageToTarget", { sessionId, message });
    return JSON.parse((await reply).message).result;
  };
  const memory = {
    page: await heapOf((method) => session.send(method)),
    worker: await heapOf(askWorker),
    node: nodeHeap(),
    buffers: await rig.page.evaluate<number>("buffers.size"),
  };
  await session.detach();
  return memory;
}

async function heapOf(ask: (method: string) => Promise<Record<string, number>>) {
  await ask("HeapProfiler.collectGarbage");
  const {
    usedSize,
    embedderHeapUsedSize = 0,
    backingStorageSize = 0,
  } = await ask("Runtime.getHeapUsage");
  return usedSize + embedderHeapUsedSize + backingStorageSize;
}

function nodeHeap() {
  v8.setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  // Buffers are given back by the collection after the one that finds them dead.
  collect();
  collect();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
