import { installClock } from "../install.ts";
import type { Source } from "../source.ts";
import { animationSource } from "./animation-source.ts";
import { callbackLoads } from "./loads/callbacks.ts";
import { elementLoads } from "./loads/elements.ts";
import { imageLoads } from "./loads/images.ts";
import { promiseLoads } from "./loads/promises.ts";
import { readerLoads } from "./loads/readers.ts";
import { media } from "./media.ts";
import { postedTasks } from "./posted-tasks.ts";
import { seedCrypto } from "./random.ts";
import type { ImportParts } from "./requests/imports.ts";
import { unseenRequests } from "./requests/requests.ts";
import { followDate, scrollAtOnce } from "./side-clocks.ts";
import { sockets } from "./sockets.ts";
import { workers } from "./workers.ts";

/** On every clock, so that a pause stops them. Sources advance, and are waited for, in this order. */
const ALWAYS: Source[] = [installClock, animationSource];

/** Only where runs are to repeat. */
const REPEATABLE: Source[] = [
  promiseLoads,
  imageLoads,
  readerLoads,
  callbackLoads,
  elementLoads,
  media,
  workers,
  sockets,
  postedTasks,
  seedCrypto,
  followDate,
  scrollAtOnce,
];

export function sourcesFor(parts: ImportParts): Source[] {
  return parts.clock.repeatable ? [unseenRequests(parts), ...REPEATABLE, ...ALWAYS] : ALWAYS;
}
