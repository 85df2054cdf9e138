import { attach } from "sameframe/playwright";
import { withPixi } from "./support/games.ts";
import { glGame } from "./support/gl-game.ts";
import { decode } from "./support/image.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { playRandomGl } from "./support/random-gl.ts";
import { expect, test } from "./support/test.ts";

/** Counts the draws that reach the browser. It runs before the harness, so its patch lies below. */
const COUNT_DRAWS = `window.draws = 0;
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of ["drawElements", "drawArrays"]) {
      const draw = prototype[name];
      prototype[name] = function (...all) { draws += this.canvas.isConnected ? 1 : 0; draw.apply(this, all); };
      Object.defineProperty(prototype[name], "length", { value: draw.length });
    }
  }`;

/** Gives what `play` returns with every frame drawn, and then with fast-forward. */
async function bothWays(context, url, play) {
  const runs = [];
  for (const fastForward of [false, true]) {
    const page = await context.newPage();
    await page.addInitScript(COUNT_DRAWS);
    const game = await attach(page, { clock: "stepped", fastForward });
    await game.goto(url);
    runs.push({ seen: await play(game, page), draws: await page.evaluate("draws") });
    await page.close();
  }
  return runs;
}

const EFFECTS = `
  const group = (x) => app.stage.addChild(new PIXI.Container({ x }));
  const [blurred, stenciled, faded, cached] = [0, 40, 80, 120].map(group);
  const movers = [blurred, stenciled, faded].map((parent) => box("", 0xff8800, 20, 20, 20, parent));
  blurred.filters = [new PIXI.BlurFilter({ strength: 4 })];
  blurred.filterArea = new PIXI.Rectangle(0, 0, 48, 48);
  stenciled.mask = stenciled.addChild(new PIXI.Graphics().circle(20, 20, 12).fill(0xffffff));
  faded.mask = box("", 0xffffff, 10, 10, 24, faded);
  const baked = box("", 0x00ff00, 5, 5, 20, cached);
  baked.filters = [new PIXI.BlurFilter({ strength: 2 })];
  const trail = PIXI.RenderTexture.create({ width: 200, height: 20 });
  app.stage.addChild(new PIXI.Sprite({ texture: trail, y: 80 }));
  const brush = new PIXI.Container();
  const dab = box("", 0x00ffff, 0, 5, 6, brush);
  dab.filters = [new PIXI.BlurFilter({ strength: 1 })];
  const label = (x, style) => app.stage.addChild(new PIXI.Text({ x, y: 50, style: { fill: 0xffffff, ...style } }));
  const [counter, glow] = [label(0), label(60, { filters: [new PIXI.BlurFilter({ strength: 2 })] })];
  const copy = new OffscreenCanvas(200, 100).getContext("2d");
  let frame = 0;
  app.ticker.add(() => {
    frame++;
    for (const mover of movers) mover.rotation += 0.05;
    if (frame % 7 === 0) counter.text = frame;
    if (frame === 20) cached.cacheAsTexture?.(true);
    if (frame === 30) { baked.tint = 0xff00ff; cached.updateCacheTexture?.(); glow.text = "glow"; }
    if (frame % 25 === 0) { dab.x += 20; app.renderer.render({ container: brush, target: trail, clear: false }); }
  });
  app.ticker.add(() => {
    if (frame !== 41) return;
    copy.drawImage(app.canvas, 0, 0);
    state.copied = copy.getImageData(0, 0, 200, 100).data.reduce((sum, value) => sum + value);
  }, null, -50);`;

/** Pixi's blur draws into pooled textures without clearing them, and in 8.17 reads beyond its area. */
const CHANGING_BLURS = `
  const blurs = [40, 8, 20].map((size, at) => box("", 0x88ff00 >> (8 * at), 10 + 60 * at, 10, size));
  for (const blur of blurs) blur.filters = [new PIXI.BlurFilter({ strength: 6, quality: 2 })];
  const [shrinking, growing, moving] = blurs;
  let frame = 0;
  app.ticker.add(() => {
    frame += 3;
    shrinking.visible = frame <= 40 || frame > 100;
    growing.visible = frame > 40;
    moving.visible = frame > 70;
    shrinking.setSize(frame < 30 ? 45 : Math.max(45, 250 - 5 * frame));
    growing.setSize(frame / 4 - 2, frame / 5);
    moving.position.set(100 + frame * 0.8, 60 * Math.sin(frame / 9));
  });`;

const CASES = [
  ["pixi.js", {}],
  ["pixi.js", { antialias: true, useBackBuffer: true }],
  ["pixi-8.17", { preserveDrawingBuffer: true }, " @slow"],
  ["pixi-oldest", {}, " @slow"],
];

for (const [pixi, init, tag = ""] of CASES) {
  test(`skipping draws changes no pixel of filters, masks, text or baked textures: ${pixi} ${Object.keys(init)}${tag}`, async ({
    context,
    site,
  }) => {
    const script = `${EFFECTS}
      window.showBlurs = () => {
        for (const child of app.stage.children) child.visible = false;
        ${CHANGING_BLURS}
      };`;
    const url = site.page(withPixi(site, pixi, pixiGame(script, { init })));
    const draws = [];
    const [drawn, skipped] = await bothWays(context, url, async (game, page) => {
      const imageAfter = async (frames) => {
        await game.call("editor_step", { frames });
        return (await game.call("capture_game_view")).base64;
      };
      const images = [await imageAfter(120)];
      draws.push(await page.evaluate("draws"));
      const shown = decode(await page.locator("canvas").screenshot());
      expect(shown.data.equals(decode(Buffer.from(images[0], "base64")).data)).toBe(true);
      await page.evaluate("showBlurs()");
      for (const frames of [13, 10, 10, 10]) images.push(await imageAfter(frames));
      return { images, copied: await page.evaluate("state.copied") };
    });
    expect(skipped.seen).toEqual(drawn.seen);
    expect(new Set(drawn.seen.images).size).toBe(5);
    expect(draws[1]).toBeLessThan(draws[0] / 5);
  });
}

// For a longer search: GL_SEED=7 GL_FRAMES=5000 npx playwright test fast-forward -g random
test("random WebGL calls give the same pixels and answers, deferred or not", async ({
  context,
  site,
}) => {
  const frames = Number(process.env.GL_FRAMES ?? 400);
  const url = site.page(`<body><script>(${playRandomGl})(${process.env.GL_SEED ?? 3})</script>`);
  const [drawn, skipped] = await bothWays(context, url, async (game, page) => {
    await game.call("editor_step", { frames });
    return page.evaluate("seen");
  });
  const first = drawn.seen.findIndex((line, at) => line !== skipped.seen[at]);
  expect(skipped.seen[first]).toBe(drawn.seen[first]);
  expect(new Set(drawn.seen.map((line) => line.split(": ")[1])).size).toBeGreaterThan(frames / 10);
  expect(skipped.draws).toBeLessThan(drawn.draws * 0.8);
});

test("queries, changing text and passes into a texture that is never cleared force no draw", async ({
  page,
  open,
}) => {
  await page.addInitScript(COUNT_DRAWS);
  const game = await open(
    glGame(`const target = gl.createFramebuffer();
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 8, 8, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, gl.getParameter(gl.TEXTURE_BINDING_2D), 0);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
      const text = document.createElement("canvas").getContext("2d");
      onFrame((frame) => {
        gl.canvas.width = 8;
        text.canvas.width = 10 + (frame % 9);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, text.canvas);
        for (const framebuffer of [target, null]) {
          gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
          if (gl.getParameter(gl.FRAMEBUFFER_BINDING) !== framebuffer) throw new Error("binding");
          gl.getParameter(gl.MAX_TEXTURE_SIZE);
          gl.getAttribLocation(program, "at");
          gl.uniform4f(gl.getUniformLocation(program, "colour"), 0, (frame % 256) / 255, 0, 1);
          gl.drawArrays(gl.TRIANGLES, 0, 3);
        }
      });`),
    { clock: "stepped" },
  );
  await game.call("capture_game_view");
  await page.evaluate("draws = 0");
  await game.call("editor_step", { frames: 2000 });
  const image = decode(await game.call("capture_game_view"));
  expect(await page.evaluate("draws")).toBe(2);
  expect(image.at(4, 4)).toEqual([0, (await page.evaluate("frame")) % 256, 0, 255]);

  await page.evaluate("onFrame((frame) => frame % 10 || gl.canvas.toDataURL())");
  await game.call("editor_step", { frames: 50 });
  const { forcedDraws } = await game.call("get_performance_stats");
  expect(forcedDraws).toEqual([{ cause: "toDataURL", count: 5 }]);
});

test("a clear that WebGL refuses leaves the draws before it", async ({ open }) => {
  const game = await open(
    glGame(`const [picture, other] = [gl.createTexture(), gl.createTexture()];
      function allocate(texture, side) {
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      }
      const [alone, shared] = [[picture], [picture, other]].map((textures) => {
        const framebuffer = gl.createFramebuffer();
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        for (const [at, texture] of textures.entries()) {
          allocate(texture, 8);
          gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + at, gl.TEXTURE_2D, texture, 0);
        }
        return framebuffer;
      });
      onFrame((frame) => {
        // Attachments of two sizes make a framebuffer incomplete.
        if (frame === 10) allocate(other, 4);
        gl.bindFramebuffer(gl.FRAMEBUFFER, alone);
        gl.uniform4f(colour, 0, frame / 255, 0, 1);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        gl.bindFramebuffer(gl.FRAMEBUFFER, shared);
        gl.clear(gl.COLOR_BUFFER_BIT);
      });`),
    { clock: "stepped" },
  );
  const { frame } = await game.call("editor_step", { frames: 20 });
  const pixel = await game.page.evaluate(`const pixel = new Uint8Array(4);
    gl.bindFramebuffer(gl.FRAMEBUFFER, alone);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    [...pixel]`);
  expect(pixel).toEqual([0, frame, 0, 255]);
});

test("a blur that keeps changing shape does not draw every frame", async ({ context, site }) => {
  const html = pixiGame(`const bar = box("", 0xff8800, 50, 20);
    bar.filters = [new PIXI.BlurFilter({ strength: 4, quality: 2 })];
    let frame = 0;
    app.ticker.add(() => bar.setSize(...(++frame % 2 ? [40, 20] : [20, 40])));`);
  const [drawn, skipped] = await bothWays(context, site.page(html), async (game) => {
    await game.call("editor_step", { frames: 60 });
    return (await game.call("capture_game_view")).base64;
  });
  expect(skipped.seen).toBe(drawn.seen);
  expect(skipped.draws).toBeLessThan(drawn.draws / 10);
});

test("a filter that hides a pooled texture from frame to frame keeps its trail", async ({
  open,
}) => {
  const game = await open(
    pixiGame(`const square = box("Square", 0xff0000, 0, 0, 10);
      const trail = (app.stage.filters = [new PIXI.AlphaFilter()])[0];
      app.stage.filterArea = app.screen;
      let held;
      trail.apply = (system, input, output, clear) => {
        held ??= PIXI.TexturePool.getSameSizeTexture(input);
        system.applyFilter(trail, input, held, false);
        system.applyFilter(trail, held, output, clear);
      };
      app.ticker.add(() => { square.x += 10; });`),
    { clock: "stepped" },
  );
  await game.call("editor_step", { frames: 15 });
  const image = decode(await game.call("capture_game_view"));
  expect([45, 85, 125, 185].map((x) => image.at(x, 5)[0])).toEqual([255, 255, 255, 0]);
});

test("a filter drawn into a texture leaves the last picture on the canvas", async ({ open }) => {
  const game = await open(
    pixiGame(
      `const square = box("Square", 0x00ff00);
      const [container, target] = [new PIXI.Container(), PIXI.RenderTexture.create({ width: 9, height: 9 })];
      box("", 0xffffff, 0, 0, 9, container).filters = [new PIXI.AlphaFilter()];
      new PIXI.Ticker().add(() => {
        app.renderer.render({ container, target });
        if (++square.x <= 10) app.render();
      }).start();`,
      { init: { autoStart: false } },
    ),
    { clock: "stepped" },
  );
  await game.call("editor_step", { frames: 15 });
  const image = decode(await game.page.screenshot());
  expect([9, 10, 29, 30].map((x) => image.at(x, 5)[1])).toEqual([0, 255, 255, 0]);
});

test("a back buffer that is no longer cleared keeps every frame's trail", async ({ open }) => {
  const game = await open(
    pixiGame(
      `const square = box("Square", 0xff0000, 0, 0, 10);
      app.ticker.add(() => { app.renderer.background.clearBeforeRender = (square.x += 10) <= 50; });`,
      { init: { useBackBuffer: true } },
    ),
    { clock: "stepped" },
  );
  await game.call("editor_step", { frames: 15 });
  const image = decode(await game.call("capture_game_view"));
  expect([45, 55, 65, 125].map((x) => image.at(x, 5)[0])).toEqual([0, 255, 255, 255]);
});

test("a game that sends ranges of a large memory, as WebAssembly does, is drawn with what they held", async ({
  open,
}) => {
  const game = await open(
    canvasGame(`const gl = document.querySelector("canvas").insertAdjacentElement("beforebegin",
        Object.assign(document.createElement("canvas"), { width: 80, height: 80 })).getContext("webgl2");
      const program = gl.createProgram();
      for (const [type, source] of [
        [gl.VERTEX_SHADER, "attribute vec4 at; void main() { gl_Position = at; }"],
        [gl.FRAGMENT_SHADER, "uniform lowp vec4 colour; void main() { gl_FragColor = colour; }"],
      ]) {
        const shader = gl.createShader(type);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      gl.useProgram(program);
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.enableVertexAttribArray(0);
      gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
      const colour = gl.getUniformLocation(program, "colour");
      const memory = new Float32Array(2 ** 26);
      onFrame(() => {
        gl.clearColor(0, 0, 1, 1);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        gl.clearColor(1, 0, 0, 1);
        gl.bindTexture(gl.TEXTURE_2D, (state.texture ??= gl.createTexture()));
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, new ImageData(1, 1));
        memory.set([-1, -1, -1, 1, 1, 1, 0, 1, 0, 1], 100);
        gl.bufferData(gl.ARRAY_BUFFER, memory, gl.STREAM_DRAW, 100, 6);
        gl.uniform4fv(colour, memory, 106, 4);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        memory.fill(0, 100, 110);
      });`),
    { clock: "stepped" },
  );
  await game.call("editor_step", { frames: 500 });
  const image = decode(await game.call("capture_game_view"));
  expect([image.at(10, 10), image.at(70, 70)]).toEqual([
    [0, 255, 0, 255],
    [0, 0, 255, 255],
  ]);
});

test("the frame on which time stops is on screen, whatever stops it", async ({ open, page }) => {
  const game = await open(
    pixiGame(`const square = box("Square", 0, 0, 0, 100);
      state.frame = 0;
      app.ticker.add(() => { square.tint = ++state.frame; });
      // What changes after the render is not in the picture.
      app.ticker.add(() => { square.tint = 0xffffff; }, null, -50);
      (function watch() { requestAnimationFrame(watch); if (state.frame === state.failOn) throw new Error("bug"); })();`),
    { clock: "stepped" },
  );
  async function expectLastFrame() {
    const capture = await game.call("capture_game_view");
    const frame = await page.evaluate("state.frame");
    for (const image of [decode(capture), decode(await page.screenshot())])
      expect(image.at(50, 50)).toEqual([frame >> 16, (frame >> 8) & 255, frame & 255, 255]);
  }
  await game.arm({ member: "state.frame", value: 40 }, { on_met: { pause: true } });
  expect(await game.call("editor_step", { frames: 500 })).toMatchObject({ frame: 40 });
  await expectLastFrame();

  await game.call("editor_play");
  await page.evaluate("state.failOn = 70");
  await expect(game.waitFor({ member: "state.frame", value: -1 })).rejects.toThrow("bug");
  await expectLastFrame();

  const request = { command: "editor_step", parameters: { frames: 1e9 }, job: true };
  const { jobId } = (await game.exec(request)).result;
  await expect.poll(async () => (await game.status()).frame).toBeGreaterThan(100);
  await game.cancelJob(jobId);
  await expectLastFrame();
});

test("every kind of screenshot shows the last frame of a series of steps", async ({
  open,
  page,
}) => {
  const game = await open(
    glGame(`onFrame((frame) => {
      gl.uniform4f(colour, 0, frame / 255, 0, 1);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    });`),
    { clock: "stepped" },
  );
  const session = await page.context().newCDPSession(page);
  const ways = [
    () => page.screenshot({ caret: "initial" }),
    () => page.locator("canvas").screenshot(),
    async () => Buffer.from((await session.send("Page.captureScreenshot")).data, "base64"),
  ];
  for (const screenshot of [...ways, ...ways, ...ways]) {
    await game.call("editor_step", { frames: 5 });
    const { frame } = await game.call("editor_step", { frames: 5 });
    expect(decode(await screenshot()).at(4, 4)).toEqual([0, frame, 0, 255]);
  }
});

for (const clock of ["realtime", "stepped"]) {
  test(`a WebGL game that draws only on demand is captured as it is shown: ${clock}`, async ({
    open,
    page,
  }) => {
    const game = await open(
      canvasGame(`const gl = document.querySelector("canvas").insertAdjacentElement("beforebegin",
          Object.assign(document.createElement("canvas"), { width: 80, height: 80 })).getContext("webgl");
        state.frame = 0;
        gl.enable(gl.SCISSOR_TEST);
        // It leaves the clearing of the last picture to the browser.
        const paint = (x, ...colour) => { gl.scissor(x, 0, 40, 80); gl.clearColor(...colour); gl.clear(gl.COLOR_BUFFER_BIT); };
        onFrame(() => {
          if (++state.frame === 2) paint(0, 1, 0, 0, 1);
          if (state.frame === 4) paint(40, 0, 1, 0, 1);
        });`),
      { clock },
    );
    const { capture } = await game.waitFor(
      { member: "state.frame", op: "greaterThan", value: 10 },
      { on_met: { capture: {} } },
    );
    const image = decode(capture);
    expect([image.at(20, 40), image.at(60, 40)]).toEqual([
      [0, 0, 0, 0],
      [0, 255, 0, 255],
    ]);
    expect(decode(await page.screenshot()).at(60, 40)).toEqual([0, 255, 0, 255]);
  });
}
