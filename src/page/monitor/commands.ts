import { type Fault, monitorGame } from "../../protocol/commands/monitor.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Signal } from "../../util/signal.ts";
import type { Clock } from "../clock/clock.ts";
import type { Registry } from "../commands/registry.ts";
import type { GameErrors } from "../observe/game-errors.ts";
import { frameOfThrow } from "../observe/game-errors.ts";
import { gameArea } from "../scene/stage-dom.ts";
import { featuresOf } from "./features.ts";
import { LoopWatch } from "./loop-watch.ts";
import { NanWatch } from "./nan-watch.ts";
import { Never, type NeverScope } from "./never.ts";

type MonitorParts = NeverScope & {
  registry: Registry;
  clock: Clock;
  gameErrors: GameErrors;
  rendered: Signal;
  link: { reportsEachFrame: boolean };
};

/** Until its first call it only keeps the game's errors, so other pages pay nothing for each frame. */
export function addMonitor(parts: MonitorParts): void {
  const { registry, clock, scene, sounds, gameErrors, rendered } = parts;
  const { frames } = clock;
  const faults: Fault[] = [];
  let conditions: Never[] = [];
  let watches: { loop: LoopWatch; nan: NanWatch } | undefined;

  function add(fault: Omit<Fault, "frame"> | undefined, frame = frames.count): void {
    if (!fault || faults.length >= LIMITS.explore.faults) return;
    if (faults.some(({ message, stack }) => message === fault.message && stack === fault.stack))
      return;
    faults.push({ ...fault, frame });
  }

  gameErrors.thrown.on(({ source, message, stack }) => {
    const kind = source === "uncaught" ? "error" : source;
    add({ kind, message, stack }, frameOfThrow(clock));
  });

  function start(): NonNullable<typeof watches> {
    parts.link.reportsEachFrame = true;
    const [loop, nan] = [new LoopWatch(frames, rendered), new NanWatch(scene)];
    frames.ended.on(() => {
      scene.graph.snapshot.during(() => {
        for (const condition of conditions) add(condition.check(frames.count, true));
        add(nan.atFrameEnd());
      });
    });
    return { loop, nan };
  }

  registry.addBuiltIn(monitorGame, ({ never }) =>
    scene.graph.snapshot.during(() => {
      if (never) {
        conditions = never.map((condition, index) => new Never(parts, condition, index));
        for (const condition of conditions) add(condition.check(frames.count, false));
      }
      const isFirst = !watches;
      watches ??= start();
      add(watches.nan.checkObjects());
      const { features, motion } = featuresOf(scene, sounds);
      const { width, height } = gameArea(scene);
      return {
        frame: frames.count,
        isFirst,
        faults: faults.splice(0),
        features: [...features, ...conditions.flatMap((condition) => condition.features())],
        motion,
        size: { width: Math.floor(width), height: Math.floor(height) },
        stoppedOn: scene.isAllDom() ? undefined : watches.loop.stoppedOn,
        unread: conditions.map(({ unread }) => unread ?? null),
      };
    }),
  );
}
