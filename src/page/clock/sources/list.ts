import gameWorkerSource from "virtual:game-worker-source";
import type { Canvases } from "../../platform/canvases.ts";
import type { Handover } from "../../platform/handover.ts";
import type { Source } from "../source.ts";
import { animationSource } from "./animations/source.ts";
import { cookies } from "./cookies.ts";
import { dates } from "./date.ts";
import { frameCallbacks } from "./frame-callbacks.ts";
import { gpuResults } from "./gpu-results.ts";
import { callbackLoads } from "./loads/callbacks.ts";
import { elementLoads } from "./loads/elements.ts";
import { imageLoads } from "./loads/images.ts";
import { promiseLoads } from "./loads/promises.ts";
import { readerLoads } from "./loads/readers.ts";
import { type MediaParts, media } from "./media/source.ts";
import { onlyListed } from "./only-listed.ts";
import { performanceTimes } from "./performance.ts";
import { postedTasks } from "./posted-tasks.ts";
import { cryptoRandom, mathRandom } from "./random.ts";
import type { ImportParts } from "./requests/imports.ts";
import { unseenRequests } from "./requests/requests.ts";
import { delayedTasks, idleCallbacks } from "./scheduler.ts";
import { instantScrolling } from "./scrolling.ts";
import { sockets } from "./sockets.ts";
import { startDate } from "./start-date.ts";
import { timeouts } from "./timeouts.ts";
import { workers } from "./workers/source.ts";

/** On every clock, so that a pause stops them. Sources advance, and are waited for, in this order. */
const ALWAYS: Source[] = [
  frameCallbacks,
  timeouts,
  delayedTasks,
  performanceTimes,
  dates,
  cookies,
  mathRandom,
];

/** Only where runs are to repeat. */
const REPEATABLE: Source[] = [
  promiseLoads,
  imageLoads,
  readerLoads,
  callbackLoads,
  elementLoads,
  gpuResults,
  sockets,
  onlyListed,
  postedTasks,
  idleCallbacks,
  cryptoRandom,
  instantScrolling,
];

type SourceParts = ImportParts &
  MediaParts & {
    canvases: Canvases;
    options: { date?: unknown };
    handover: Handover;
    carried?: { replay?: { date?: number } };
    gameErrors: { hear(source: "rejection", reason: unknown): void };
  };

export function sourcesFor(parts: SourceParts): Source[] {
  const always: Source[] = [
    startDate(parts.options.date, parts.handover, parts.carried?.replay?.date),
    ...ALWAYS,
    (host) => animationSource(host, parts.options.unwatched),
    media(parts),
  ];
  if (!parts.clock.repeatable) return always;
  return [
    unseenRequests(parts),
    ...REPEATABLE,
    workers(gameWorkerSource, {
      canvases: parts.canvases,
      rejected: (reason) => parts.gameErrors.hear("rejection", reason),
    }),
    ...always,
  ];
}
