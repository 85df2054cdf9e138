import { pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

/** Counts the costly steps of a capture: reading the GPU, encoding, drawing a sheet, and what Node is asked. */
const COUNT_WORK = `window.work = {};
  const count = (owner, method, nameOf) => {
    const original = owner[method];
    owner[method] = function (...given) {
      const name = nameOf(...given);
      if (name) work[name] = (work[name] ?? 0) + 1;
      return original.apply(this, given);
    };
  };
  count(WebGL2RenderingContext.prototype, "readPixels", () => "read");
  count(HTMLCanvasElement.prototype, "toDataURL", () => "png");
  count(OffscreenCanvas.prototype, "transferToImageBitmap", () => "drawn");
  count(Worker.prototype, "postMessage", ({ path }) => ["encode", "serve"].find((name) => name === path?.[0]));`;

const CAPTURES = [
  {},
  { mask: [{ label: "Square" }] },
  { view: "scene" },
  { source: "screen", via: "browser" },
  { source: "screen", via: "html2canvas" },
  { before: 2, after: 2 },
];

test("eight waits that are met at once cost no more work than one", async ({ open, page }) => {
  await page.addInitScript(COUNT_WORK);
  const game = await open(pixiGame(`box("Square", 0xff0000); state.on = false;`), {
    clock: "stepped",
  });
  async function workOf(count, capture, place) {
    const { frame } = await game
      .call("set_value", { member: "state.on", value: false })
      .then(() => game.call("editor_step"));
    const condition =
      place === "frame"
        ? { member: "Time.frameCount", value: frame + 3 }
        : { member: "state.on", value: true };
    const waits = await Promise.all(
      Array.from({ length: count }, () => game.arm(condition, { on_met: { capture } })),
    );
    await page.evaluate("window.work = {}");
    if (place === "command") await game.call("set_value", { member: "state.on", value: true });
    const results = await Promise.all(waits.map((wait) => wait.result()));
    expect(new Set(results.map((result) => result.capture.base64)).size).toBe(1);
    return page.evaluate("work");
  }
  for (const capture of CAPTURES) {
    for (const place of ["frame", "command"]) {
      const one = await workOf(1, capture, place);
      expect(one.encode ?? one.png ?? one.serve).toBe(1);
      expect(await workOf(8, capture, place), JSON.stringify([capture, place])).toEqual(one);
    }
  }
});
