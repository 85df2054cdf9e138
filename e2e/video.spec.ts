import { decode } from "./support/image.ts";
import { barsVideo, pictureNumber, serveFile } from "./support/media.ts";
import { expect, idle, test } from "./support/test.ts";

test.beforeAll(async ({ browser, site }) => {
  const video = await barsVideo(browser, site, 6);
  serveFile(site, "/video/plain.webm", video);
  serveFile(site, "/video/ranged.webm", video, { ranges: true });
});

/** The clip starts on frame 10, so frame `10 + 2 * n` shows picture `n`. */
const cutScene = (file, script) =>
  `<canvas width="128" height="72" style="display: block"></canvas><script>
    const canvas = document.querySelector("canvas");
    const state = (window.state = { scene: "title" });
    sameframe.expose({ state });
    const clip = (window.clip = Object.assign(document.createElement("video"), { src: "/video/${file}" }));
    clip.onended = () => { state.scene = "level"; };
    let [frame, draw] = [0];
    requestAnimationFrame(function loop() {
      if (++frame === 10) clip.play();
      draw();
      requestAnimationFrame(loop);
    });
    ${script}
  </script>`;

const onFrame = (frame) => ({ member: "Time.frameCount", value: frame });
const shown = async (game, request = {}) =>
  pictureNumber(decode(await game.call("capture_game_view", request)));

async function expectEachPicture(game) {
  await game.waitFor(onFrame(70));
  expect(await shown(game)).toBe(30);
  await game.call("editor_step", { frames: 4 });
  expect(await shown(game)).toBe(32);
  const { capture } = await game.waitFor(onFrame(151), { on_met: { capture: {} } });
  expect(pictureNumber(decode(capture))).toBe(70);
  await game.page.evaluate("clip.currentTime = 5");
  await game.call("editor_step", { frames: 2 });
  expect(await shown(game)).toBe(151);
  expect(await game.waitFor({ member: "state.scene", value: "level" })).toMatchObject({
    frame: 211,
  });
  expect(await shown(game)).toBe(179);
  expect((await game.status()).uncontrolled).toBeUndefined();
}

test("a 2D canvas gets each frame's picture, from a server that cannot seek", async ({
  open,
  site,
}) => {
  const game = await open(
    cutScene(
      "plain.webm",
      `const context = canvas.getContext("2d");
      const still = (window.still = new OffscreenCanvas(128, 72).getContext("2d"));
      draw = () => {
        context.drawImage(clip, 0, 0);
        if (frame === 50) still.drawImage(clip, 0, 0);
      };`,
    ),
    { clock: "stepped" },
  );
  await expectEachPicture(game);
  // A draw that lasts has the picture of its own frame.
  const row = await game.page.evaluate<number[]>("[...still.getImageData(0, 8, 128, 1).data]");
  expect(pictureNumber({ at: (x) => row.slice(x * 4) })).toBe(20);
  const url = `${site.origin}/video/plain.webm`;
  expect(await game.page.evaluate("[clip.src, clip.currentSrc]")).toEqual([url, url]);
});

test("a texture that requestVideoFrameCallback updates gets each frame's picture", async ({
  open,
}) => {
  const game = await open(
    cutScene(
      "ranged.webm",
      `const gl = canvas.getContext("webgl2");
      const program = gl.createProgram();
      for (const [type, code] of [
        [gl.VERTEX_SHADER, "void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 128.; }"],
        [gl.FRAGMENT_SHADER, "uniform sampler2D clip; void main() { gl_FragColor = texture2D(clip, gl_PointCoord); }"],
      ]) {
        const shader = gl.createShader(type);
        gl.shaderSource(shader, code);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      gl.useProgram(program);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      clip.requestVideoFrameCallback(function upload() {
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, clip);
        clip.requestVideoFrameCallback(upload);
      });
      draw = () => { gl.clear(gl.COLOR_BUFFER_BIT); gl.drawArrays(gl.POINTS, 0, 1); };`,
    ),
    { clock: "stepped" },
  );
  await expectEachPicture(game);
});

test("a game that reads a video's pixels gets the right ones on every frame", async ({ open }) => {
  const game = await open(
    cutScene(
      "ranged.webm",
      `const context = canvas.getContext("2d");
      state.read = [];
      clip.onloadeddata = () => {
        context.drawImage(clip, 0, 0);
        state.firstAlpha = context.getImageData(0, 0, 1, 1).data[3];
      };
      draw = () => {
        context.drawImage(clip, 0, 0);
        const { data } = context.getImageData(0, 8, 128, 1);
        const bits = Array.from({ length: 16 }, (_, bar) => Number(data[bar * 32 + 16] > 127));
        state.read.push(parseInt(bits.join(""), 2));
      };`,
    ),
    { clock: "stepped" },
  );
  await game.waitFor(onFrame(69));
  const expected = Array.from({ length: 69 }, (_, index) => Math.max(0, (index - 9) >> 1));
  expect(await game.page.evaluate("[state.firstAlpha, state.read]")).toEqual([255, expected]);
});

test("a first look at a video is right, and a read after skipped draws is listed", async ({
  open,
}) => {
  const game = await open(
    cutScene(
      "ranged.webm",
      `const context = canvas.getContext("2d");
      state.rows = [];
      draw = () => {
        context.fillRect(0, 0, 128, 72);
        if (frame >= 60) context.drawImage(clip, 0, 0);
        if ([60, 220, 230].includes(frame)) state.rows.push([...context.getImageData(0, 8, 128, 1).data]);
      };`,
    ),
    { clock: "stepped" },
  );
  await game.waitFor(onFrame(231));
  const rows = await game.page.evaluate<number[][]>("state.rows");
  const [first, , next] = rows.map((row) => pictureNumber({ at: (x) => row.slice(x * 4) }));
  expect([first, next]).toEqual([25, 110]);
  expect((await game.status()).uncontrolled).toMatchObject([{ source: "video", frame: 220 }]);
});

test("a video in the page shows each frame's picture in a screen capture and a filmstrip", async ({
  open,
}) => {
  const game = await open(
    cutScene(
      "plain.webm",
      `clip.style.cssText = "position: absolute; left: 0; top: 0";
      document.body.append(clip);
      const context = canvas.getContext("2d");
      draw = () => context.fillRect(0, 0, 128, 72);`,
    ),
    { clock: "stepped" },
  );
  for (const [frame, via] of [
    [70, "browser"],
    [130, "html2canvas"],
  ] as const) {
    const on_met = { capture: { source: "screen", via } } as const;
    const { capture } = await game.waitFor(onFrame(frame), { on_met });
    expect(pictureNumber(decode(capture))).toBe((frame - 10) / 2);
    await game.call("editor_step", { frames: 20 });
    expect(await shown(game, on_met.capture)).toBe((frame + 10) / 2);
  }
  const { capture } = await game.waitFor(onFrame(154), {
    on_met: { capture: { source: "screen", before: 1 } },
  });
  const strip = decode(capture);
  const cells = capture.filmstrip.map(({ x, y }) =>
    pictureNumber({ at: (dx, dy) => strip.at(x + dx, y + dy) }, 36),
  );
  expect(cells).toEqual([71, 72]);
});

test("in real time a pause holds a video unseen by the game, and it then plays to its end", async ({
  open,
}) => {
  const game = await open(
    cutScene(
      "ranged.webm",
      `const context = canvas.getContext("2d");
      clip.muted = true;
      draw = () => context.drawImage(clip, 0, 0);`,
    ),
  );
  await game.waitFor({ expression: "clip.currentTime > 0.1" });
  await game.call("editor_pause");
  const isStill = async () => {
    const before = await game.page.evaluate("clip.currentTime");
    await idle(game, 0.15);
    return before === (await game.page.evaluate("clip.currentTime"));
  };
  await expect.poll(isStill).toBe(true);
  expect(await game.page.evaluate("[clip.paused, clip.playbackRate]")).toEqual([false, 1]);
  await game.page.evaluate("clip.currentTime = 5.8");
  await game.call("editor_play");
  await game.waitFor({ member: "state.scene", value: "level" });
});
