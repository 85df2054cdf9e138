import { pixiGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide, timed } from "./measure.ts";

// `timeFrame` sets `state.marked` for one frame, and times that frame from the end of its render to
// the end of its last callback. An observer that has just been given an element fires right there.
const SCRIPT = `
  for (let index = 0; index < 300; index++) {
    box("", (index * 7919) % 0xffffff, (index * 131) % app.screen.width, (index * 71) % app.screen.height, 48);
  }
  const now = () => new Event("").timeStamp;
  let timing;
  state.marked = false;
  app.ticker.add(() => {
    state.marked = timing !== undefined;
    for (const child of app.stage.children) child.rotation += 0.01;
  });
  app.renderer.runners.postrender.add({
    postrender() {
      if (!state.marked) return;
      const { work, resolve } = timing;
      timing = undefined;
      const start = now();
      work();
      new ResizeObserver((_, observer) => {
        resolve(now() - start);
        observer.disconnect();
      }).observe(app.canvas);
    },
  });
  window.timeFrame = (work = () => {}) => new Promise((resolve) => { timing = { work, resolve }; });`;

const SIZES = [
  { width: 1280, height: 720 },
  { width: 3840, height: 2160 },
];

export default async function* (lab: Lab): AsyncIterable<Row> {
  for (const size of SIZES) {
    const game = await lab.open(pixiGame(SCRIPT, { init: size }), {}, { viewport: size });
    const { page } = game;
    const rounds = size.width > 2000 ? 7 : 21;
    const label = `${size.width}x${size.height}`;
    const [held, toDataUrl] = await sideBySide(
      rounds,
      async () => {
        await game.waitFor({ member: "state.marked", value: false });
        const wait = await game.arm(
          { member: "state.marked", value: true },
          { on_met: { capture: {} } },
        );
        const [milliseconds] = await Promise.all([
          page.evaluate<number>("timeFrame()"),
          wait.result(),
        ]);
        return milliseconds;
      },
      () => page.evaluate("timeFrame(() => app.canvas.toDataURL())"),
    );
    const what = `A \`camera\` capture holds the frame, ${label}`;
    yield {
      what,
      ours: held,
      baseline: toDataUrl,
      against: "`toDataURL`",
      unit: "ms",
      target: { atMost: 0.1 },
    };

    const ways = [{}, { source: "screen" }, { source: "screen", via: "html2canvas" }] as const;
    const [baseline, ...ours] = await sideBySide(
      rounds,
      () => timed(() => page.screenshot()),
      ...ways.map((way) => () => timed(() => game.call("capture_game_view", way))),
    );
    for (const [index, name] of ["camera", "browser", "html2canvas"].entries()) {
      const what = `A running game's \`${name}\` capture reaches Node, ${label}`;
      yield { what, ours: ours[index], baseline, against: "`page.screenshot`", unit: "ms" };
    }
    await lab.clear();
  }
}
