import assert from "node:assert";
import { pixiGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide, timed } from "./measure.ts";

const TILES = `for (let index = 0; index < 600; index++) box("Tile", index * 27961, (index * 97) % 1280, (index * 53) % 720, 40);`;

const CAPTURES = {
  "`camera` captures": {},
  "`screen` captures": { source: "screen" },
  "filmstrips of 4 frames": { before: 2, after: 1 },
};

export default async function* (lab: Lab): AsyncIterable<Row> {
  const html = pixiGame(TILES, { init: { width: 1280, height: 720 } });
  const game = await lab.open(html, { clock: "stepped" });
  for (const [name, capture] of Object.entries(CAPTURES)) {
    const inOneFrame = (count: number) => async () => {
      const { frame } = await game.call("editor_step");
      const condition = { member: "Time.frameCount", value: frame + 3 };
      const arm = (_, index: number) =>
        game.arm(condition, {
          on_met: { capture: { ...capture, save_path: `bench/${index}.png` } },
        });
      const waits = await Promise.all(Array.from({ length: count }, arm));
      return timed(async () => {
        const results = await Promise.all(waits.map((wait) => wait.result()));
        assert(results.every((result) => result.capture?.frame === frame + 3));
      });
    };
    const [ours, baseline] = await sideBySide(5, inOneFrame(8), inOneFrame(1));
    const what = `Eight ${name} in one frame, saved`;
    yield { what, ours, baseline, against: "one", unit: "ms", target: { atMost: 2 } };
  }
}
