import { expect, test } from "./support/differential.ts";
import { glGame } from "./support/gl-game.ts";

/** `shown` reads the canvas as the browser would show it. Each probe starts from a red picture. */
const HELPERS = `
  const paint = (...rgba) => { gl.uniform4f(colour, ...rgba); gl.drawArrays(gl.TRIANGLES, 0, 3); };
  const pixelOf = (source, x = 6) => {
    const copy = new OffscreenCanvas(8, 8).getContext("2d");
    copy.drawImage(source, 0, 0);
    return copy.getImageData(x, 4, 1, 1).data.join();
  };
  const afterRed = async () => { await nextFrame(); paint(1, 0, 0, 1); await nextFrame(); };
  const paintLeftHalf = () => { gl.viewport(0, 0, 4, 8); paint(0, 1, 0, 1); gl.viewport(0, 0, 8, 8); };
  const halves = () => [pixelOf(gl.canvas, 1), pixelOf(gl.canvas, 6)];
  const newContext = (attributes) => document.createElement("canvas").getContext("webgl2", attributes);
  paint(0, 0, 0, 1);`;

test("WebGL behaves as it does without the harness", async ({ differential }) => {
  const seen = await differential({
    html: glGame(HELPERS),
    probes: {
      clearAfterDiscard: `async () => {
        await afterRed();
        gl.enable(gl.RASTERIZER_DISCARD);
        paint(0, 0, 1, 1);
        gl.disable(gl.RASTERIZER_DISCARD);
        paintLeftHalf();
        return halves();
      }`,
      clearAfterDeletedFramebuffer: `async () => {
        await afterRed();
        const framebuffer = gl.createFramebuffer();
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        gl.deleteFramebuffer(framebuffer);
        paintLeftHalf();
        return halves();
      }`,
      stencilMasks: `async () => {
        gl.stencilMaskSeparate(gl.FRONT, 3);
        gl.stencilMaskSeparate(gl.BACK, 5);
        await afterRed();
        paintLeftHalf();
        return [gl.STENCIL_WRITEMASK, gl.STENCIL_BACK_WRITEMASK].map((id) => gl.getParameter(id));
      }`,
      attributesFromGetters: `() => {
        const reads = [];
        class Attributes {
          get stencil() { reads.push("stencil"); return true; }
          get alpha() { reads.push("alpha"); return false; }
        }
        const { stencil, alpha, preserveDrawingBuffer } = newContext(new Attributes()).getContextAttributes();
        return { stencil, alpha, preserveDrawingBuffer, reads, bare: thrown(() => gl.canvas.getContext()) };
      }`,
      patchedPrototype: `async () => {
        const { prototype } = WebGL2RenderingContext;
        const [originals, calls] = [{}, []];
        for (const name of ["drawArrays", "clear", "uniform4f"]) {
          originals[name] = prototype[name];
          prototype[name] = function (...all) { calls.push(name); return originals[name].apply(this, all); };
        }
        await afterRed();
        await afterRed();
        Object.assign(prototype, originals);
        return [calls, Object.keys(gl)];
      }`,
      videoFrame: `async () => {
        await afterRed();
        paint(0, 1, 0, 1);
        const picture = new VideoFrame(gl.canvas, { timestamp: 0 });
        const pixel = pixelOf(picture);
        picture.close();
        return pixel;
      }`,
      texImage3D: `async () => {
        const other = newContext();
        await afterRed();
        paint(0, 0, 1, 1);
        const texture = other.createTexture();
        other.bindTexture(gl.TEXTURE_3D, texture);
        other.texImage3D(gl.TEXTURE_3D, 0, gl.RGBA, 8, 8, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.canvas);
        other.bindFramebuffer(gl.FRAMEBUFFER, other.createFramebuffer());
        other.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0, 0);
        const pixel = new Uint8Array(4);
        other.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return pixel.join();
      }`,
      iterableUniform: `async () => {
        await afterRed();
        paint(1, 0, 0, 1);
        const vector = { rgba: [0, 1, 0, 1], *[Symbol.iterator]() { yield* this.rgba; } };
        gl.uniform4fv(colour, vector);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        vector.rgba = [0, 0, 1, 1];
        return pixelOf(gl.canvas);
      }`,
      throwing: `async () => {
        await afterRed();
        return [
          () => gl.uniform4fv(colour, 5),
          () => gl.uniform4f(program, 0, 0, 0, 0),
          () => gl.uniform1f(colour, 1n),
          () => gl.bindTexture(gl.TEXTURE_2D, 0),
          () => gl.bufferSubData(gl.ARRAY_BUFFER, 0, [1]),
          () => gl.drawArrays(gl.TRIANGLES),
        ].map((call) => (paint(1, 0, 0, 1), thrown(call)));
      }`,
      errorsOfUnseenFrames: `async () => {
        const errors = [];
        for (const fail of [
          () => gl.drawArrays(99, 0, 3),
          () => gl.drawElements(gl.TRIANGLES, 3, gl.UNSIGNED_SHORT, 0),
          () => gl.enable(99),
          () => gl.uniform1i(colour, 1),
          () => gl.bufferSubData(gl.ARRAY_BUFFER, 4000, new Uint8Array(4)),
        ]) {
          await afterRed();
          paint(0, 1, 0, 1);
          fail();
          await afterRed();
          paint(0, 1, 0, 1);
          errors.push(gl.getError(), gl.getError());
        }
        return errors;
      }`,
      sameSize: `async () => {
        await afterRed();
        gl.canvas.width = 8;
        paintLeftHalf();
        return halves();
      }`,
      resizedByAttribute: `async () => {
        await afterRed();
        paint(0, 1, 0, 1);
        gl.canvas.setAttribute("height", 9);
        return halves();
      }`,
      fenceAndQuery: `async () => {
        await afterRed();
        const query = gl.createQuery();
        gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
        paint(0, 1, 0, 1);
        gl.endQuery(gl.ANY_SAMPLES_PASSED);
        const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
        const look = () => [
          gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE),
          gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED,
          gl.clientWaitSync(fence, 0, 0) !== gl.TIMEOUT_EXPIRED,
        ];
        const atOnce = look();
        while (!look().every(Boolean)) await afterRed();
        return [atOnce, gl.getQueryParameter(query, gl.QUERY_RESULT)];
      }`,
    },
  });
  const leftHalfOnly = ["0,255,0,255", "0,0,0,0"];
  expect(seen).toMatchObject({
    clearAfterDiscard: leftHalfOnly,
    clearAfterDeletedFramebuffer: leftHalfOnly,
    stencilMasks: [3, 5],
    attributesFromGetters: { stencil: true, alpha: false, preserveDrawingBuffer: false },
    videoFrame: "0,255,0,255",
    texImage3D: "0,0,255,255",
    iterableUniform: "0,255,0,255",
    throwing: Array(6).fill(expect.stringContaining("TypeError")),
    errorsOfUnseenFrames: [1280, 0, 1282, 0, 1280, 0, 1282, 0, 1281, 0],
    fenceAndQuery: [[false, false, false], 1],
  });
});

test("stepped, fences and queries finish on the next frame, and a streamed canvas draws every frame", async ({
  open,
  page,
}) => {
  await page.addInitScript(`window.draws = 0;
    const { drawArrays } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawArrays = function (mode, first, count) { draws++; drawArrays.call(this, mode, first, count); };`);
  const game = await open(
    glGame(`const waiting = new Set();
      const delays = [];
      onFrame((frame) => {
        for (const one of waiting) if (one.isDone() && waiting.delete(one)) delays.push(frame - one.frame);
        const query = frame <= 20 && gl.createQuery();
        if (query) gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        if (!query) return;
        gl.endQuery(gl.ANY_SAMPLES_PASSED);
        const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
        waiting.add({ frame, isDone: () => gl.getQueryParameter(query, gl.QUERY_RESULT) === 1 });
        waiting.add({ frame, isDone: () => gl.clientWaitSync(fence, 0, 0) === gl.ALREADY_SIGNALED });
      });`),
    { clock: "stepped" },
  );
  await game.call("editor_step", { frames: 30 });
  expect(await page.evaluate("delays")).toEqual(Array(40).fill(1));

  await page.evaluate("window.stream = gl.canvas.captureStream(), draws = 0");
  await game.call("editor_step", { frames: 30 });
  expect(await page.evaluate("draws")).toBe(30);
});
