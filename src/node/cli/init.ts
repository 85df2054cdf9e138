import type { GameServer } from "../init/game-server.ts";
import { initProject } from "../init/init.ts";
import { EXIT } from "./exit-code.ts";
import { operands } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { print, printJson } from "./output.ts";

/** Writes a Playwright config and a first test, and says what to run next. */
export async function init(words: string[], { json }: Invocation): Promise<number> {
  const [where] = operands("init", words, ["[url|folder]"]);
  const result = await initProject(process.cwd(), where);
  const { game, config, written, next } = result;
  const done = game
    ? [`Wrote ${written.join(" and ")}.`, describe(game)]
    : [`${config} is there already, so nothing was written.`];
  if (json) printJson(result);
  else print([...done, "", "Next:", ...next.map((step) => `  ${step}`)].join("\n"));
  return EXIT.ok;
}

function describe(game: GameServer): string {
  if ("folder" in game)
    return `The tests play the files in "${game.folder}" as they are. If a build makes them, run it first.`;
  if (game.command) return `The tests start the game with "${game.command}".`;
  return `The tests expect the game at ${game.url}, so start its server first.`;
}
