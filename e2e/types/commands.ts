// Never run: `tsc` checks it, and fails on an expected error that does not occur.
import { type CommandTypes, defineCommand, registerCommand } from "sameframe";
import type { Game } from "sameframe/playwright";
import { expectTypeOf } from "vitest";
import { z } from "zod";

enum Side {
  Left,
  Right,
}

const giveGold = defineCommand({
  name: "give_gold",
  description: "Gives gold.",
  args: z.object({ amount: z.int(), side: z.enum(Side).default(Side.Left) }),
  handler: async (parameters, { signal }) => {
    expectTypeOf(parameters.amount).toEqualTypeOf<number>();
    parameters.side satisfies Side;
    expectTypeOf(signal).toEqualTypeOf<AbortSignal>();
    return { gold: parameters.amount };
  },
});

const countLives = defineCommand({ name: "count_lives", description: "Counts.", handler: () => 3 });

const wipe = defineCommand({
  name: "wipe",
  description: "Wipes a slot.",
  requiresConfirm: true,
  args: z.object({ slot: z.int() }),
  handler: ({ slot }) => slot,
});

registerCommand(wipe);
registerCommand(giveGold);
registerCommand({
  name: "shout",
  description: "Shouts.",
  args: z.object({ text: z.string() }),
  handler: ({ text }) => expectTypeOf(text).toEqualTypeOf<string>(),
});
// @ts-expect-error A command needs a description.
registerCommand({ name: "mute", handler: () => {} });

declare module "sameframe" {
  interface Commands {
    give_gold: CommandTypes<typeof giveGold>;
    wipe: CommandTypes<typeof wipe>;
    count_lives: CommandTypes<typeof countLives>;
  }
}

declare const game: Game;

expectTypeOf(await game.call("give_gold", { amount: 5 })).toEqualTypeOf<{ gold: number }>();
expectTypeOf(await game.call("count_lives")).toEqualTypeOf<number>();
expectTypeOf((await game.call("editor_step")).stepped).toEqualTypeOf<number>();
expectTypeOf(await game.call("untyped", { anything: 1 })).toBeUnknown();
expectTypeOf((await game.step(3)).frame).toEqualTypeOf<number>();
expectTypeOf(await game.value<number>("player.health")).toEqualTypeOf<number>();
expectTypeOf(await game.value("player.health")).toBeAny();
// @ts-expect-error A press lasts frames.
await game.press("Space", { delay: 100 });
// @ts-expect-error A required parameter is missing.
await game.call("give_gold");
// @ts-expect-error The parameter has another type.
await game.call("give_gold", { amount: "5" });
// @ts-expect-error There is no such parameter.
await game.call("give_gold", { amount: 5, colour: "red" });

await game.call("wipe", { slot: 1, confirm: true });
// @ts-expect-error Only a command that requires it takes confirm.
await game.call("give_gold", { amount: 5, confirm: true });

const ticket = await game.exec({ commandLine: "give_gold 5", job: true });
if (ticket.success) expectTypeOf(ticket.result.jobId).toEqualTypeOf<string>();

expectTypeOf((await game.commands()).commands).items.toHaveProperty("schema");
expectTypeOf((await game.commands({ tag: "wait" })).commands).items.toHaveProperty("schema");
expectTypeOf((await game.commands({ detail: "compact" })).commands).items.not.toHaveProperty(
  "schema",
);
expectTypeOf((await game.commands({ group_by: "tag" })).groups).items.toHaveProperty("children");
expectTypeOf((await game.commands({ group_by: "package" })).groups).items.toHaveProperty("package");
