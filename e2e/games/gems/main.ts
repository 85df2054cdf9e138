import { Application, Assets } from "pixi.js";
import { GameScreen } from "./game-screen.ts";
import { LoadingScreen, MenuScreen } from "./menu-screens.ts";
import { Navigation } from "./navigation.ts";
import { HEIGHT, WIDTH } from "./ui.ts";

async function start(): Promise<void> {
  const app = new Application();
  await app.init({ width: WIDTH, height: HEIGHT, background: 0x1a1238 });
  document.body.prepend(app.canvas);
  await Assets.init({ manifest: "manifest.json" });

  const navigation = new Navigation(app.stage);
  const showMenu = (headline: string): Promise<void> =>
    navigation.go("home", () => new MenuScreen(headline, showGame));
  const showGame = (): Promise<void> =>
    navigation.go("game", () => new GameScreen(app, (score) => showMenu(`Final ${score}`)));

  await navigation.go("preload", () => new LoadingScreen());
  await showMenu("Gem Swap");
}

void start();
