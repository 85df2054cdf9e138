import { setTimeout as sleep } from "node:timers/promises";
import type { ClockName } from "./game.ts";
import type { Rig } from "./rig.ts";

export interface Fault {
  name: string;
  /** The error codes that calls may get meanwhile. Any other is a problem. */
  excuses: string[];
  /** Resolves when the game is well again. `chance` is from 0 to 1. */
  strike(rig: Rig, chance: number): Promise<unknown>;
}

const RELOADED = ["page_reloaded", "console_gone", "interrupted"];

async function reload({ page, game, connection }: Rig) {
  await page.reload({ waitUntil: "commit" });
  await game.ready();
  await connection.ready();
}

const FAULTS: Fault[] = [
  { name: "reload", excuses: RELOADED, strike: reload },
  {
    name: "stall",
    excuses: [],
    strike: ({ page }, chance) =>
      page.evaluate(`{
        const { "performance.now": realNow } = globalThis[Symbol.for("sameframe.natives")];
        for (const end = realNow() + ${900 + chance * 700}; realNow() < end; );
      }`),
  },
  {
    name: "context loss",
    excuses: ["context_lost"],
    strike: async ({ page }, chance) => {
      const change = (method: string, event: string) =>
        page.evaluate(`new Promise((resolve) => {
          app.canvas.addEventListener("${event}", () => resolve(), { once: true });
          context.${method}();
        })`);
      await change("loseContext", "webglcontextlost");
      await sleep(chance * 300);
      await change("restoreContext", "webglcontextrestored");
    },
  },
  {
    name: "worker death",
    excuses: [...RELOADED, "worker_lost"],
    strike: async (rig, chance) => {
      await rig.page.evaluate("worker.terminate()");
      await sleep(chance * 2500);
      await reload(rig);
    },
  },
  {
    name: "dropped link",
    excuses: ["page_reloaded", "interrupted"],
    strike: async ({ worker, connection }) => {
      await connection.status();
      await worker?.evaluate(`new Promise((resolve) => {
        socket.addEventListener("close", () => resolve());
        socket.close();
      })`);
      await connection.call("editor_status");
    },
  },
  {
    name: "closed page",
    excuses: [...RELOADED, "page_closed", "no_page"],
    strike: async (rig) => {
      await rig.page.close();
      await rig.openPage();
    },
  },
];

/** Both reload the page and play the run again, while the lanes go on sending. */
const RETURNS: Fault[] = [
  {
    name: "seek",
    excuses: RELOADED,
    strike: async ({ game, connection }, chance) => {
      const { frame } = await game.call("editor_status");
      await game.seek(Math.floor(frame * chance));
      await connection.ready();
    },
  },
  {
    name: "replay",
    excuses: RELOADED,
    strike: async ({ game, connection }) => {
      await connection.replay(await connection.recording());
      await game.ready();
    },
  },
];

export const faultsOn = (clock: ClockName) =>
  clock === "realtime" ? FAULTS : [...FAULTS, ...RETURNS];
