/**
 * Finds Phaser 3 and 4. As an ES module it sets no global and calls no hook, but in every build a
 * game's constructor makes a canvas of one pixel to read textures with, and then sets the field
 * `noReturn`, shortly before the game boots.
 */

import { onAssign } from "../../page/platform/prototype-hooks.ts";
import type { EngineAdapter, EngineHost, View } from "../../page/scene/adapter.ts";
import { baseOf } from "../prototypes.ts";
import { boundsOf, clipping } from "./clipping.ts";
import { noteGame } from "./kinds.ts";
import { nodeReader } from "./nodes.ts";
import { watchPaintedText } from "./painted-text.ts";
import { picking } from "./picking.ts";
import { canRepaint, repaint } from "./repaint.ts";
import type { Game, PhaserNode } from "./types.ts";

type Host = EngineHost<PhaserNode>;

const FIELD = "noReturn";

export const phaserAdapter: EngineAdapter<PhaserNode> = {
  name: "Phaser",
  install(host) {
    const onConstructed = (game: Game): void =>
      game.events.once(
        "boot",
        host.guard(() => adopt(host, game)),
      );
    let isFound = false;
    const onField = (game: Game): void => {
      if (isFound || !("headlessStep" in game)) return;
      isFound = true;
      onConstructed(game);
      // The host's hook goes at the first render. This one follows a game that is made again.
      onAssign(baseOf(game, "headlessStep"), FIELD, host.guard(onConstructed));
    };
    // A hook that was set at the start would be gone if another engine had rendered since.
    host.onContext((type, attributes, { width, height }) => {
      const mayBePhasers =
        type === "2d" && width * height === 1 && "willReadFrequently" in Object(attributes);
      if (mayBePhasers && !isFound) host.onAssign(FIELD, onField);
    });
    return nodeReader(host);
  },
};

function adopt(host: Host, game: Game): void {
  const version = versionOf(game);
  // 3.60 added `isPaused`.
  if (!/^[34]\b/.test(version) || !("isPaused" in game))
    throw new Error(
      `It reads Phaser 3.60 to 4, and this is ${version === "3" ? "older" : version}.`,
    );
  noteGame(game);
  const backEnd = game.renderer ? (game.renderer.gl ? "webgl" : "canvas") : "headless";
  const view: View<PhaserNode> = {
    describe: () => `phaser ${version} ${backEnd}`,
    canvas: () => game.canvas ?? undefined,
    trees: () => [game],
    bounds: (node) => boundsOf(game, node),
    // A game that has paused its loop, or has thrown in `create`, may never render.
    readyByLoad: true,
    roots: () => ({ phaser: game }),
    picking: picking(game),
    clipping: clipping(game),
    repaintsPartly: true,
    get repaint() {
      return canRepaint(game) ? () => repaint(game) : undefined;
    },
  };
  host.addView(view);
  game.events.on(
    "postrender",
    host.guard(() => host.rendered(view)),
  );
  game.events.once("destroy", () => host.removeView(view));
  watchPaintedText(host, game);
}

/** Only the global knows the whole version. Render nodes came with Phaser 4. */
function versionOf(game: Game): string {
  const { Game: type, VERSION } = Reflect.get(globalThis, "Phaser") ?? {};
  if (typeof type === "function" && game instanceof type) return `${VERSION}`;
  return "renderNodes" in game.config ? "4" : "3";
}
