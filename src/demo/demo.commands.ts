import { CommandError, type CommandTypes, defineCommand } from "sameframe";
import { z } from "zod";
import { Game } from "./game.ts";
import { MatchManager, MatchState } from "./match-manager.ts";

export const autopilot = defineCommand({
  name: "autopilot",
  description: "Lets the ship fly itself, in this match and those that follow. It always wins.",
  tags: ["demo"],
  args: z.object({
    enabled: z.boolean().default(true).describe("False hands the ship back to the player."),
  }),
  handler: ({ enabled }): { enabled: boolean } => {
    Game.Instance.setAutopilot(enabled);
    return { enabled };
  },
});

export const spawnBoss = defineCommand({
  name: "spawn_boss",
  description: "Brings the boss in now. `spawned` is false if this match has already had its boss.",
  tags: ["demo"],
  args: z.object({}),
  handler: (): { spawned: boolean } => {
    if (MatchManager.Instance.State !== MatchState.Playing) {
      throw new CommandError("no_match", "No match is running. Start one, then spawn the boss.");
    }
    return { spawned: Game.Instance.spawnBoss() };
  },
});

declare module "sameframe" {
  interface Commands {
    autopilot: CommandTypes<typeof autopilot>;
    spawn_boss: CommandTypes<typeof spawnBoss>;
  }
}
