import { pointerAction, readTimeline } from "../../common/read-timeline.ts";
import type { CommandContext } from "../../protocol/command.ts";
import { CommandError } from "../../protocol/command-error.ts";
import {
  getInputTimeline,
  type InputResult,
  playInput,
  simulateGamepad,
  simulateKey,
  simulatePointer,
  simulateWindow,
} from "../../protocol/commands/input.ts";
import type { Action, ParsedTimeline } from "../../protocol/input/timeline.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Executor } from "../commands/executor.ts";
import type { Registry } from "../commands/registry.ts";
import type { Handover } from "../platform/handover.ts";
import type { Scene } from "../scene/scene.ts";
import { Devices } from "./devices.ts";
import { InputPage } from "./input-page.ts";
import { trackListeners } from "./listeners.ts";
import { takePersonInput } from "./person/person-input.ts";
import { type PlaybackHost, playBack } from "./playback.ts";
import { type Delivery, Player } from "./player.ts";
import { Reloads } from "./reloads.ts";
import type { ViewportParts } from "./viewport.ts";

type Outcome = Omit<InputResult, "frame">;

export function addInputCommands(
  registry: Registry,
  scene: Scene,
  host: PlaybackHost &
    ViewportParts & {
      run: { readonly following: boolean };
      handover: Handover;
      executor: Executor;
    },
): Devices {
  const { clock, play } = host;
  const devices = new Devices(new InputPage({ clock, scene }), host);
  // First, so that its own listener for the wheel is not taken for the game's.
  if (clock.paced)
    takePersonInput({ clock, scene, devices, isFollowing: () => host.run.following });
  trackListeners();
  const reloads = new Reloads(host.handover, host.executor);
  // Not at once: the game may be leaving play mode from inside an update, or one of our events.
  play.exiting.on(() => queueMicrotask(() => devices.release()));

  async function perform(
    timeline: ParsedTimeline,
    context: CommandContext,
    player = new Player({ clock, scene }, devices, timeline),
  ): Promise<[(Delivery | undefined)[], Outcome]> {
    let interrupted = false;
    try {
      const ending = player.needsFrame ? await playBack(host, player, context) : "finished";
      if (ending === "aborted") throw new CommandError("canceled", "The input was canceled.");
      interrupted = ending === "paused";
      if (interrupted) cutShort(player, timeline, context);
      // A timeline may end with events for a frame that it does not run.
      else if (!player.isFinished) player.advance();
    } catch (thrown) {
      devices.release();
      throw thrown;
    }
    const deliveries = timeline.actions.map((action) => player.deliveries.get(action));
    return [deliveries, { endFrame: clock.frames.count, ...(interrupted && { interrupted }) }];
  }

  function cutShort(player: Player, { actions }: ParsedTimeline, { warn }: CommandContext): void {
    const cause = `The game was paused on frame ${clock.frames.count}`;
    if (player.deliveries.size === 0 && actions.length > 0) {
      throw new CommandError(
        "interrupted",
        `${cause}, before any of the input landed. Send it again to go on.`,
      );
    }
    player.cutShort();
    warn(`${cause}, so the input ended there and let go of what it held.`);
  }

  async function performOne(action: Action, context: CommandContext): Promise<Delivery & Outcome> {
    const timeline = { actions: [{ ...action, frame: 0 }] };
    const player = new Player({ clock, scene }, devices, timeline);
    const soFar = (): InputResult | undefined => {
      const [landed] = player.deliveries.values();
      return landed && { ...landed, endFrame: clock.frames.count };
    };
    const [[delivery], outcome] = await reloads.during(
      () => perform(timeline, context, player),
      soFar,
    );
    return { ...(delivery as Delivery), ...outcome };
  }

  registry.addBuiltIn(simulateKey, (given, context) =>
    performOne({ device: "keyboard", ...given }, context),
  );

  registry.addBuiltIn(simulatePointer, async (given, context) => {
    const {
      x = 0,
      y = 0,
      ...rest
    } = await performOne(pointerAction(given, simulatePointer.name), context);
    return { x, y, ...rest };
  });

  registry.addBuiltIn(simulateGamepad, (given, context) =>
    performOne({ device: "gamepad", ...given }, context),
  );

  registry.addBuiltIn(simulateWindow, ({ state }, context) =>
    performOne({ device: "window", action: state }, context),
  );

  registry.addBuiltIn(playInput, async ({ timeline }, context) => {
    const [deliveries, outcome] = await perform(readTimeline(timeline), context);
    return { frames: deliveries.map((delivery) => delivery?.frame ?? null), ...outcome };
  });

  registry.addBuiltIn(getInputTimeline, (_, { warn }) => {
    const timeline = devices.timelineLog.timeline(clock.frames.count);
    const { recordBytes, frames } = LIMITS.input;
    if (timeline.truncated) {
      warn(
        `The timeline stops at frame ${timeline.end}: the record holds ${recordBytes} bytes and ${frames} frames.`,
      );
    }
    return timeline;
  });
  return devices;
}
