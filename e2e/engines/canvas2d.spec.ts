import { PNG } from "pngjs";
import { decode, RED } from "../support/image.ts";
import { expect, test } from "../support/test.ts";

/** Its left half is opaque red, and its right half is mostly clear. */
const sheet = new PNG({ width: 64, height: 8 });
for (let at = 0; at < 64 * 8; at++)
  sheet.data.set(at % 64 < 32 || at % 3 === 0 ? RED : [0, 0, 0, 0], 4 * at);

/** A canvas of 400x200 pixels that is shown at half that size, as on a dense screen. */
const PAGE = `<canvas id="screen" width="400" height="200" style="display: block; width: 200px"></canvas>
<img id="art" src="/art/sheet.png" hidden><script>
  const c = document.querySelector("canvas").getContext("2d");
  const state = (window.state = { frame: 0 });
  const offscreen = (width, height) => new OffscreenCanvas(width, height).getContext("2d");
  const cell = (index, x, y, size = 8) => c.drawImage(art, 8 * index, 0, 8, 8, x, y, size, size);
  const clear = () => c.clearRect(0, 0, 200, 100);
  function start(draw) {
    c.reset();
    c.scale(2, 2);
    c.font = "10px monospace";
    Object.assign(state, { draw, frame: 0 });
  }
  c.canvas.onclick = ({ offsetX, offsetY }) => (state.click = [offsetX, offsetY]);
  requestAnimationFrame(function loop() {
    state.draw?.(++state.frame);
    requestAnimationFrame(loop);
  });
</script>`;

test.beforeEach(({ site }) => {
  site.route("/art/sheet.png", (_, response) => {
    response.writeHead(200, { "content-type": "image/png" }).end(PNG.sync.write(sheet));
  });
});

test("a 2D canvas gives the texts and images that it shows now", async ({ open, page }) => {
  const game = await open(PAGE, { clock: "stepped" });
  const find = async (target) => (await game.call("find_gameobjects", { target })).objects;
  async function shown(body, frames = 1) {
    await page.evaluate(`start((frame) => { ${body} })`);
    await game.call("editor_step", { frames });
    const { root } = await game.call("get_scene_hierarchy");
    return (root.children ?? []).map(({ text, texture }) => text ?? texture);
  }
  const hidden = (text) => game.getByText(text).waitFor({ state: "hidden", timeout_frames: 1 });
  const blind = (message) => ({
    errorCode: "unsupported",
    message: expect.stringMatching(message),
  });

  await test.step("words are not taken for absent from a game that writes none", async () => {
    expect(await shown("cell(1, 0, 0); c.drawImage(art, 0, 20)")).toEqual([
      "sheet:8,0,8,8",
      "sheet",
    ]);
    expect(await find({ texture: "sheet.png" })).toHaveLength(2);
    expect(await find({ texture: "sheet:8,0,8,8" })).toHaveLength(1);
    await expect(hidden("Game over")).rejects.toMatchObject(blind(/#screen.*never been written/));
    await expect(game.getByType("Boss").count()).rejects.toMatchObject(blind(/own objects/));
  });

  await test.step("outlines, shadows and single letters make whole texts", async () => {
    const texts = await shown(`c.strokeText("Outlined", 5, 10); c.fillText("Outlined", 5, 10);
      c.fillText("Shadow", 101, 11); c.fillText("Left", 5, 25); c.fillText("Shadow", 100, 10);
      c.fillText("Right", 100, 25);
      [..."Hello all"].forEach((letter, at) => {
        for (const shift of letter === " " ? [] : [1, 0])
          c.fillText(letter, 5 + 7 * at + shift, 45 + Math.sin(at) + shift);
      });
      c.fillText(7, 5, 90); c.fillText(8, 18, 90);
      c.fillText("Score:", 5, 70); c.fillText(12, 5 + c.measureText("Score: ").width, 70);`);
    expect(texts).toEqual([
      "Outlined",
      "Left",
      "Shadow",
      "Right",
      "Hello all",
      "7",
      "8",
      "Score: 12",
    ]);
    await hidden("Game over");
  });

  await test.step("what is cleared, painted over or faded is gone", async () => {
    const write = (text, x = 5) => `c.fillText("${text}", ${x}, 10);`;
    const both = write("Gone") + write("Kept", 100);
    for (const cover of [
      "c.clearRect(0, 0, 50, 20)",
      "c.fillRect(0, 0, 50, 20)",
      "c.roundRect(0, 0, 50, 20, 2); c.fill()",
      "cell(0, 0, 0, 50)",
      "c.rect(0, 0, 50, 20); c.clip(); clear()",
      "c.globalCompositeOperation = 'destination-out'; c.fillRect(0, 0, 50, 20)",
    ])
      expect(
        (await shown(both + cover)).filter((name) => !/^sheet/.test(name)),
        cover,
      ).toEqual(["Kept"]);
    const veil = "c.fillStyle = '#0004'; c.fillRect(0, 0, 200, 100); c.fillStyle = 'red';";
    expect(await shown(both + veil)).toEqual(["Gone", "Kept"]);
    expect(await shown(`${veil} if (frame < 2) ${write("Gone")}`, 30)).toEqual([]);
    expect(await shown(`cell(0, 0, 0, 200); c.fillText(frame, 5, 10)`, 9)).toEqual([
      "sheet:0,0,8,8",
      "9",
    ]);
    const dirty = `if (frame < 2) ${write("Once", 100)} c.clearRect(0, 0, 60, 20); c.fillText(frame, 5, 10)`;
    expect(await shown(dirty, 2200)).toEqual(["Once", "2200"]);
    expect(await shown(write("Again"), 50)).toEqual(["Again"]);
    await shown(`c.globalAlpha = 0; ${write("Clear")} c.globalAlpha = 1;
      c.rect(0, 50, 9, 9); c.clip(); ${write("Clipped", 100)}`);
    await hidden("Clear");
    await hidden("Clipped");
  });

  await test.step("one canvas is followed into another, and through a bitmap", async () => {
    await page.evaluate(`(async () => {
      const sign = offscreen(100, 20);
      sign.fillText("Left", 2, 12);
      sign.fillText("Right", 52, 12);
      window.copy = offscreen(64, 8);
      copy.drawImage(await createImageBitmap(await (await fetch(art.src)).blob()), 0, 0);
      window.cut = createImageBitmap(sign.canvas, 50, 0, 50, 20);
      window.whole = sign.canvas.transferToImageBitmap();
      window.cut = await window.cut;
      state.made = true;
    })(), 0`);
    await game.waitFor({ member: "state.made", value: true }, { tolerate_missing: true });
    const names = await shown(`c.drawImage(whole, 0, 0, 50, 20, 0, 0, 50, 20);
      c.drawImage(cut, 100, 50, 100, 40); c.drawImage(copy.canvas, 16, 0, 8, 8, 0, 80, 8, 8)`);
    expect(names).toEqual(["Left", "Right", "sheet:16,0,8,8"]);
    await game.getByText("Right").click();
    const [x, y] = await page.evaluate("state.click");
    expect([x > 115 && x < 140, y > 62 && y < 74], `${x}, ${y}`).toEqual([true, true]);
  });

  await test.step("an object keeps its id as it moves, animates or counts", async () => {
    await shown(`clear(); if (frame > 3) cell(0, 150, 50);
      cell(frame % 2, frame, 20); c.fillText("Score " + frame, 5, 10)`);
    const ids = async () => [
      (await find({ type: "Image" })).at(-1),
      ...(await find({ text: "Score" })),
    ];
    const before = (await ids()).map(({ instanceId }) => instanceId);
    await game.waitFor({ target: before[1], member: "text", value: "Score 9" });
    expect((await ids()).map(({ instanceId }) => instanceId)).toEqual(before);
    expect(await game.locator(before[0]).value("x")).toBe(18);
  });

  await test.step("what may hide a text or a name makes absence unknown", async () => {
    await shown("[4, 5, 6, 7].forEach((index, at) => cell(index, 9 * at, 0))");
    await expect(hidden("Quit")).rejects.toMatchObject(blind(/sprite font/));
    await hidden("Victory");
    await hidden("Kept");
    await page.evaluate("window.inline = new Image(), inline.src = c.canvas.toDataURL(), 0");
    expect(await shown("if (inline.complete) c.drawImage(inline, 0, 0)", 2)).toEqual(["image"]);
    await expect(find({ texture: "hero" })).rejects.toMatchObject(blind(/data or blob URL/));
    await shown("c.putImageData(new ImageData(9, 9), 0, 0)");
    await expect(hidden("Victory")).rejects.toMatchObject(blind(/putImageData/));
    await page.evaluate(`window.world = new OffscreenCanvas(9, 9), world.getContext("webgl"), 0`);
    await shown("c.drawImage(world, 0, 0)");
    await expect(hidden("Victory")).rejects.toMatchObject(blind(/WebGL or in a worker/));
  });

  await test.step("words are followed into what is made of their canvas", async () => {
    await page.evaluate(async () => {
      const sign = document.createElement("canvas");
      sign.getContext("2d").fillText("Jackpot", 0, 10);
      const blob = await new Promise((resolve) => sign.toBlob(resolve));
      const images = [sign.toDataURL(), URL.createObjectURL(blob)].map((src) =>
        Object.assign(new Image(), { src }),
      );
      await Promise.all(images.map((image) => image.decode()));
      window.signs = [...images, await createImageBitmap(blob), sign];
    });
    const pattern = `c.fillStyle = c.createPattern(signs[3], "repeat"); c.fillRect(0, 0, 99, 99)`;
    for (const way of [...[0, 1, 2].map((at) => `c.drawImage(signs[${at}], 0, 0)`), pattern]) {
      await shown(way);
      await expect(hidden("Jackpot"), way).rejects.toMatchObject(blind(/painted text/));
      await hidden("Victory");
    }
  });
});

test("a text that shows for one frame of real time is caught 100 times of 100 @slow", async ({
  open,
  page,
}) => {
  const game = await open(PAGE);
  await page.evaluate(`start((frame) => {
    clear();
    c.fillText("Ready", 100, 50);
    if (frame % 2) return;
    c.fillStyle = "red";
    c.fillRect(0, 0, 4, 4);
    c.fillText("Hit", 50, 50);
  })`);
  for (let round = 0; round < 100; round++) {
    const { capture } = await game.getByText("Hit").waitFor({ on_met: { capture: {} } });
    expect(decode(capture).at(1, 1)).toEqual(RED);
  }
});
