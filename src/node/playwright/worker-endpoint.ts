import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Worker } from "playwright-core";
import { WORKER_GLOBAL, type WorkerEndpoint } from "../../protocol/wire.ts";
import { unreported } from "./unreported.ts";

const RETRY_MS = 5;

/** The global in our worker, once its script has run. */
declare const sameframe: Promise<WorkerEndpoint>;

/** Connects to the bus in a worker. Gives undefined if the worker is the game's own, or has ended. */
export async function endpointOf(page: Page, worker: Worker): Promise<WorkerEndpoint | undefined> {
  if (!worker.url().startsWith("blob:")) return undefined;
  const pageId = await unreported(page, () => pageIdOf(worker)).catch(() => undefined);
  if (pageId === undefined) return undefined;
  return {
    pageId,
    exchange: (messages) =>
      unreported(page, () =>
        worker.evaluate(async (sent) => (await sameframe).exchange(sent), messages),
      ),
  };
}

/** Older Playwrights evaluate in a worker before its script has run, when it has only its name. */
async function pageIdOf(worker: Worker): Promise<string | undefined> {
  const ask = async (name: string): Promise<string | null | undefined> => {
    if (self.name !== name) return undefined;
    return name in self ? (await sameframe).pageId : null;
  };
  for (;;) {
    const pageId = await worker.evaluate(ask, WORKER_GLOBAL);
    if (pageId !== null) return pageId;
    await sleep(RETRY_MS);
  }
}
