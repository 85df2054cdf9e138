/// <reference types="vite/client" />
import { Application } from "pixi.js";
import {
  expose,
  holdReady,
  onEdit,
  registerEnum,
  registerPlayHooks,
  registerType,
} from "sameframe";
import { ARENA } from "./arena.ts";
import { loadArt } from "./art.ts";
import { Game } from "./game.ts";
import { BossController } from "./level/boss-controller.ts";
import { MatchManager, MatchState } from "./match-manager.ts";
import "./game.css";

async function boot(): Promise<void> {
  const mount = document.getElementById("game");
  if (!mount) throw new Error('The page needs a <div id="game"> to hold the game.');

  // Art comes first, so that the first frame ever drawn is the finished title screen.
  await loadArt();
  const app = new Application();
  await app.init({ width: ARENA.width, height: ARENA.height, background: 0x090b26 });

  const viewport = document.createElement("div");
  viewport.className = "viewport";
  viewport.append(app.canvas);
  mount.append(viewport);

  const game = new Game(app.stage, viewport);
  app.ticker.add((ticker) => game.update(ticker.deltaMS / 1000));
  onEdit(() => game.showHud());
}

expose({ MatchManager });
registerType("MyGame.BossController", BossController);
registerEnum(MatchManager, "State", MatchState);
registerPlayHooks({
  play: () => Game.Instance.startMatch(),
  stop: () => Game.Instance.showTitle(),
});
holdReady(boot(), "the demo's art and renderer");
