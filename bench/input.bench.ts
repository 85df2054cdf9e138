import { canvasGame, pixiGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide, timed } from "./measure.ts";

const FRAMES = 200;
const COVERED_BUTTON = `
  for (let index = 0; index < 700; index++) box("Tile", 0x404040, index % 180, 0, 4).eventMode = "static";
  box("Button", 0xff0000, 50, 50).eventMode = "static";
  box("Cover", 0x0000ff, 40, 40, 40).eventMode = "static";`;

export default async function* (lab: Lab): AsyncIterable<Row> {
  const plain = await lab.open(canvasGame(), { clock: "stepped" });
  // After a trusted click Chromium runs no task of the page's until its next frame, which would be
  // charged to whatever came next. So each side runs a series, without its first.
  const series = (work: () => Promise<unknown>) => async () => {
    await work();
    return (await sideBySide(20, () => timed(work)))[0];
  };
  const [click, trusted] = await sideBySide(
    7,
    series(() => plain.call("simulate_pointer", { x: 5, y: 5 })),
    series(() => plain.page.mouse.click(5, 5)),
  );
  const what = "A click with its two frames, stepped";
  yield { what, ours: click, baseline: trusted, against: "`page.mouse.click`", unit: "ms" };
  await lab.clear();

  const game = await lab.open(pixiGame(COVERED_BUTTON), { clock: "stepped" });
  const covered = { target: { label: "Button" }, timeout_s: FRAMES / 60 };
  const [waiting, stepping] = await sideBySide(
    3,
    () => timed(() => game.exec("simulate_pointer", covered)),
    () => timed(() => game.call("editor_step", { frames: FRAMES })),
  );
  yield {
    what: "A frame of waiting for a covered button among 700 objects",
    ours: waiting / FRAMES,
    baseline: stepping / FRAMES,
    against: "`editor_step`",
    unit: "ms",
  };
}
