import type { Page } from "playwright-core";
import type { Lab } from "./lab.ts";
import { againstLimit } from "./limit.ts";
import { type Row, sideBySide } from "./measure.ts";

const FRAMES = 600;

/** 500 turning sprites, 100 polygons and circles, 100 bars and 10 texts. */
const GAME = `<canvas width="800" height="600"></canvas><script type="module">
  const c = document.querySelector("canvas").getContext("2d");
  const art = new OffscreenCanvas(128, 32).getContext("2d");
  for (let at = 0; at < 4; at++) {
    art.fillStyle = "hsl(" + 90 * at + " 80% 50% / 0.9)";
    art.fillRect(32 * at + 2, 2, 28, 28);
  }
  const sheet = art.canvas.transferToImageBitmap();
  let frame = 0;
  window.draw = () => {
    frame++;
    c.fillStyle = "#123";
    c.fillRect(0, 0, 800, 600);
    for (let at = 0; at < 500; at++) {
      c.save();
      c.translate((at * 37 + frame * 1.5) % 800, (at * 91) % 600);
      c.rotate(at + frame / 50);
      c.drawImage(sheet, 32 * (at % 4), 0, 32, 32, -16, -16, 32, 32);
      c.restore();
    }
    for (let at = 0; at < 100; at++) {
      const x = (at * 53 + frame) % 800, y = (at * 29) % 600;
      c.fillStyle = at % 2 ? "gold" : "#f808";
      c.fillRect(x, y - 20, 30, 4);
      c.beginPath();
      if (at % 2) c.arc(x, y, 9, 0, 7);
      else { c.moveTo(x, y); c.lineTo(x + 20, y + 5); c.lineTo(x + 5, y + 20); c.closePath(); }
      c.fill();
    }
    c.font = "16px sans-serif";
    for (let at = 0; at < 10; at++) c.fillText("Score " + (at * (frame >> 4)), 10, 20 + 20 * at);
  };
  // A read makes the browser paint now, as it otherwise does at the end of a frame.
  window.paint = () => c.getImageData(0, 0, 1, 1);
  if (!window.byHand) requestAnimationFrame(function loop() { draw(); requestAnimationFrame(loop); });
</script>`;

/** The main thread's processor time for one frame, which other processes do not lengthen. */
async function frameTimer(page: Page, frame: string) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const now = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return Number(metrics.find(({ name }) => name === "ThreadTime")?.value) * 1000;
  };
  return async () => {
    const start = await now();
    await page.evaluate(`for (let left = 10; left > 0; left--) { ${frame} } 0`);
    return ((await now()) - start) / 10;
  };
}

export default async function* (lab: Lab): AsyncIterable<Row> {
  const byHand = `<script>byHand = true</script>${GAME}`;
  const pages = [(await lab.open(byHand)).page, await lab.openBare(byHand)];
  const timers = await Promise.all(pages.map((page) => frameTimer(page, "draw(); paint();")));
  const [attached, bare] = await sideBySide(30, ...timers);
  yield {
    what: "A busy 2D frame in real time, while nobody asks",
    ours: attached,
    baseline: bare,
    against: "no sameframe",
    unit: "ms",
    target: { atMost: 1.05 },
  };
  await lab.clear();

  yield { ...(await againstLimit(lab, "a busy 2D canvas", GAME, FRAMES)), target: { atMost: 1.3 } };
}
