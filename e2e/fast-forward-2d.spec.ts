import { readFileSync } from "node:fs";
import { attach } from "sameframe/playwright";
import { decode, RED } from "./support/image.ts";
import { canvasGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const SEQUENCES = Number(process.env.SEQUENCES ?? 150);
const RANDOM_CALLS = readFileSync(new URL("support/random-2d.js", import.meta.url), "utf8");

test("random 2D calls give the same bytes and answers with and without fast-forward", async ({
  context,
  site,
}) => {
  const html = canvasGame(`${RANDOM_CALLS}
    const seeds = Array.from({ length: ${SEQUENCES} }, (_, at) => at + 1);
    state.hashes = [];
    Promise.all(seeds.map((seed) => playRandom2d(seed))).then((hashes) => (state.hashes = hashes));`);
  const hashes = [];
  for (const fastForward of [true, false]) {
    const game = await attach(await context.newPage(), { clock: "stepped", fastForward });
    await game.goto(site.page(html));
    await game.waitFor({ member: "state.hashes.length", value: SEQUENCES }, { timeout_s: 600 });
    hashes.push(await game.page.evaluate("state.hashes"));
  }
  expect(new Set(hashes[1]).size).toBe(SEQUENCES);
  const seeds = hashes[0].flatMap((hash, at) => (hash === hashes[1][at] ? [] : at + 1));
  expect(seeds, "the seeds that differ").toEqual([]);
});

test("2D draws that are overwritten unread are not made, and the queue is bounded", async ({
  open,
  page,
}) => {
  // This counter is under the harness's own patch, so it sees what reaches the browser.
  await page.addInitScript(() => {
    const { strokeRect } = CanvasRenderingContext2D.prototype;
    window.made = 0;
    CanvasRenderingContext2D.prototype.strokeRect = function (...given) {
      window.made++;
      strokeRect.apply(this, given);
    };
  });
  const game = await open(
    canvasGame(`
      const buffer = Object.assign(document.createElement("canvas"), { width: 64, height: 48 });
      const back = buffer.getContext("2d", { willReadFrequently: true });
      const paint = (target) => {
        target.fillStyle = "red";
        target.fillRect(0, 0, 64, 48);
      };
      const ways = {
        clear: () => context.clearRect(0, 0, 64, 48),
        fill: () => paint(context),
        resize: () => { context.canvas.width = 64; },
        buffer() {
          paint(back);
          back.strokeRect(9, 9, 9, 9);
          context.drawImage(buffer, 0, 0);
        },
        never() { for (let left = 999; left > 0; left--) context.strokeRect(99, 0, 0, 0); },
      };
      onFrame(() => {
        ways[state.way]?.();
        context.font = "9px serif";
        context.globalAlpha *= 1;
        context.fillText(context.measureText("Hi").width, 30, 30);
        context.strokeRect(20, 20, 9, 9);
        state.most = made;
      });`).replace('getContext("2d")', 'getContext("2d", { willReadFrequently: true })'),
    { clock: "stepped" },
  );
  async function madeIn(way, frames) {
    await page.evaluate(`state.way = "${way}"`);
    await game.call("editor_step", { frames: 3 });
    await game.call("capture_game_view");
    await page.evaluate("made = 0");
    await game.call("editor_step", { frames });
    const picture = decode(await game.call("capture_game_view"));
    return { made: await page.evaluate("made"), corner: picture.at(1, 1) };
  }
  expect(await madeIn("clear", 300)).toMatchObject({ made: 1 });
  expect(await madeIn("resize", 300)).toMatchObject({ made: 1 });
  expect(await madeIn("fill", 300)).toEqual({ made: 1, corner: RED });
  expect(await madeIn("buffer", 300)).toEqual({ made: 2, corner: RED });
  expect(await madeIn("never", 250)).toMatchObject({ made: 250_000 });
  expect(await page.evaluate("state.most")).toBeGreaterThan(150_000);
});

test("a much-reduced image has the same pixels whatever was drawn before it", async ({
  open,
  page,
}) => {
  const game = await open(canvasGame(), { clock: "stepped" });
  await page.evaluate(() => {
    const noise = new ImageData(250, 250);
    noise.data.set(noise.data.map(() => Math.random() * 256));
    const canvas = Object.assign(document.createElement("canvas"), { width: 250, height: 250 });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context.putImageData(noise, 0, 0);
    const url = canvas.toDataURL();
    // The two differ in their URLs, so that the browser keeps separate copies of them.
    const pixelsAfter = async (src, sizes) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return sizes.map((size) => {
        context.clearRect(0, 0, 250, 250);
        context.drawImage(image, 0, 0, size, size);
        return context.getImageData(0, 0, 12, 12).data.join();
      });
    };
    const other = url.replace("image/png", "image/png;copy");
    void Promise.all([pixelsAfter(url, [12]), pixelsAfter(other, [100, 50, 12])]).then((both) =>
      Object.assign(state, { both }),
    );
  });
  await game.waitFor({ member: "state.both.length", value: 2 }, { tolerate_missing: true });
  const [[first], [, , afterOthers]] = await page.evaluate("state.both");
  expect(first).toMatch(/[1-9]/);
  expect(afterOthers).toBe(first);
});

test("an opaque cell of a sheet does not hide the clear before it, since its edge is smoothed", async ({
  open,
}) => {
  const game = await open(
    canvasGame(`
      const sheet = new OffscreenCanvas(16, 16).getContext("2d");
      sheet.fillRect(4, 4, 8, 8);
      const image = new Image();
      sheet.canvas.convertToBlob().then((blob) => (image.src = URL.createObjectURL(blob)));
      onFrame(() => {
        context.clearRect(0, 0, 64, 48);
        context.drawImage(image, 4, 4, 8, 8, 0, 0, 64, 48);
      });`).replace('getContext("2d")', 'getContext("2d", { willReadFrequently: true })'),
    { clock: "stepped" },
  );
  const after = async (frames) => {
    await game.call("editor_step", { frames });
    return game.call("capture_game_view");
  };
  const first = await after(3);
  expect(decode(first).at(0, 24)[3]).toBeLessThan(255);
  expect((await after(30)).base64).toBe(first.base64);
});
