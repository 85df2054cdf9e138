import path from "node:path";
import { PNG } from "pngjs";
import { serveModule } from "../../e2e/support/games.ts";
import type { Site } from "../../e2e/support/site.ts";
import type { GameName } from "./bugs.ts";

const BANNERS = { lion: "dd9922ff", oak: "33aa44ff", wave: "3366ddff", moon: "ccccffff" };

/** Serves a minified build of the game, and returns its URL. Add `?bug=NAME` to turn one on. */
export async function servePlanted(site: Site, game: GameName) {
  for (const [name, colour] of Object.entries(BANNERS)) {
    const png = PNG.sync.write({ width: 8, height: 8, data: Buffer.alloc(256, colour, "hex") });
    site.route(`/art/${name}.png`, (_, response) => {
      response.writeHead(200, { "content-type": "image/png" }).end(png);
    });
  }
  const script = await serveModule(site, path.join(import.meta.dirname, `games/${game}.ts`));
  return site.page(`<script type="module" src="${script}"></script>`);
}
