import { installClock } from "../install.ts";
import type { Source } from "../source.ts";
import { animationSource } from "./animation-source.ts";
import { loadSource } from "./loads/load-source.ts";
import { postedTasks } from "./posted-tasks.ts";
import { seedCrypto } from "./random.ts";
import { followDate, scrollAtOnce } from "./side-clocks.ts";

/** On every clock, so that a pause stops them. Sources advance, and are waited for, in this order. */
const ALWAYS: Source[] = [installClock, animationSource];

/** Only where runs are to repeat. Loads come first, since what they bring can set off all the rest. */
const REPEATABLE: Source[] = [loadSource, postedTasks, seedCrypto, followDate, scrollAtOnce];

export function sourcesFor({ repeatable }: { repeatable: boolean }): Source[] {
  return repeatable ? [...REPEATABLE, ...ALWAYS] : ALWAYS;
}
