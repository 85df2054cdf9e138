import path from "node:path";
import { serveModule } from "../e2e/support/games.ts";
import type { Lab } from "./lab.ts";
import { againstLimit, MUTING } from "./limit.ts";
import { type Row, sideBySide, timed } from "./measure.ts";

const FRAMES = 600;

export default async function* (lab: Lab): AsyncIterable<Row> {
  async function pageOf(game: string) {
    const script = await serveModule(lab.site, path.join(import.meta.dirname, "games", game));
    return `<script type="module" src="${script}"></script>`;
  }
  const [phaser, three] = [await pageOf("phaser.ts"), await pageOf("three.ts")];
  yield await againstLimit(lab, "Phaser in play", phaser, FRAMES);
  yield await againstLimit(lab, "three.js with shadows and bloom", three, FRAMES);
  yield await manyStops(lab, "Phaser", phaser);
  yield await manyStops(lab, "three.js", three);
}

async function manyStops(lab: Lab, name: string, html: string): Promise<Row> {
  const game = await lab.open(MUTING + html, { clock: "stepped" });
  const inSteps = (steps: number) => () =>
    timed(async () => {
      for (let left = steps; left > 0; left--)
        await game.call("editor_step", { frames: FRAMES / steps });
      await game.page.evaluate("finish()");
    });
  const [ours, baseline] = await sideBySide(7, inSteps(20), inSteps(1));
  await lab.clear();
  const what = `20 steps of 30 frames, ${name}`;
  return { what, ours, baseline, against: "one step of 600", unit: "ms", target: { atMost: 1.5 } };
}
