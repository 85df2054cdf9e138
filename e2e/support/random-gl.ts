/**
 * Runs in the page. On each frame it makes some random calls on tiny WebGL canvases, a few of them
 * invalid, and it logs every read and query in `window.seen`. The same seed gives the same calls.
 */
export function playRandomGl(seed) {
  const SIDE = 8;
  window.seen = [];
  let frame = 0;
  const random = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
  const below = (bound) => Math.floor(random() * bound);
  const pick = (...items) => items[below(items.length)];
  const colour = () => [random(), random(), random(), pick(1, random())];
  const box = () => pick([0, 0, SIDE, SIDE], [0, 0, 4 + below(5), 4 + below(5)], [2, 1, 4, 5]);
  const bytes = (count) => Uint8Array.from({ length: count }, () => below(256));
  const label = document.createElement("canvas").getContext("2d");

  function start(type, attributes) {
    const canvas = document.body.appendChild(document.createElement("canvas"));
    canvas.width = canvas.height = SIDE;
    const gl = canvas.getContext(type, { stencil: true, antialias: false, ...attributes });
    const { TEXTURE_2D, FRAMEBUFFER, RGBA, UNSIGNED_BYTE, ARRAY_BUFFER } = gl;
    const note = (what, value) => seen.push(`frame ${frame}, ${type}, ${what}: ${value}`);

    const programs = [
      "gl_FragColor = colour;",
      "gl_FragColor = mix(texture2D(image, uv), colour, 0.3);",
      "if (uv.x > 0.6) discard; gl_FragColor = colour * texture2D(image, uv.yx);",
    ].map((body) => {
      const program = gl.createProgram();
      const vertex = `attribute vec2 at; uniform vec3 place; varying vec2 uv;
        void main() { uv = at; gl_Position = vec4(at * place.xy * 2.0 - 1.0, place.z, 1); }`;
      const fragment = `precision mediump float; uniform vec4 colour; uniform sampler2D image;
        varying vec2 uv; void main() { ${body} }`;
      for (const source of [vertex, fragment]) {
        const shader = gl.createShader(source === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      return program;
    });
    let program = programs[0];
    const uniform = (name) => gl.getUniformLocation(program, name);
    gl.useProgram(program);

    const QUAD = [0, 0, 1, 0, 0, 1, 1, 1];
    const buffers = [0, 1].map(() => gl.createBuffer());
    for (const buffer of buffers) {
      gl.bindBuffer(ARRAY_BUFFER, buffer);
      gl.bufferData(ARRAY_BUFFER, new Float32Array(QUAD), gl.DYNAMIC_DRAW);
    }
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, Uint16Array.of(0, 1, 2, 2, 1, 3), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);

    const allocate = (data) =>
      gl.texImage2D(TEXTURE_2D, 0, RGBA, SIDE, SIDE, 0, RGBA, UNSIGNED_BYTE, data);
    const attach = (texture) =>
      gl.framebufferTexture2D(FRAMEBUFFER, gl.COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
    function newTexture() {
      const texture = gl.createTexture();
      gl.bindTexture(TEXTURE_2D, texture);
      gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      allocate(null);
      return texture;
    }
    const textures = [0, 1, 2].map(newTexture);
    const depth = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_STENCIL, SIDE, SIDE);
    const targets = textures.map((texture, at) => {
      const target = gl.createFramebuffer();
      gl.bindFramebuffer(FRAMEBUFFER, target);
      attach(texture);
      if (at > 0)
        gl.framebufferRenderbuffer(
          FRAMEBUFFER,
          gl.DEPTH_STENCIL_ATTACHMENT,
          gl.RENDERBUFFER,
          depth,
        );
      return target;
    });
    const bindTarget = (point = FRAMEBUFFER) => gl.bindFramebuffer(point, pick(null, ...targets));
    const bindTexture = () => gl.bindTexture(TEXTURE_2D, pick(null, ...textures));
    const toggle = (capability) => gl[pick("enable", "disable", "disable")](capability);
    const reused = new Float32Array(8);
    function read(what) {
      const pixels = new Uint8Array(SIDE * SIDE * 4);
      gl.readPixels(0, 0, SIDE, SIDE, RGBA, UNSIGNED_BYTE, pixels);
      note(
        what,
        pixels.reduce((hash, byte) => (hash * 31 + byte) | 0),
      );
    }
    function draw() {
      reused.set(colour(), 0);
      gl.uniform4fv(uniform("colour"), pick(reused.subarray(0, 4), new Set(colour())));
      if (below(2)) gl.uniform3f(uniform("place"), pick(1, 1, 0.9), pick(1, 1, 0.5), random());
      if (below(2)) gl.drawElements(gl.TRIANGLES, pick(6, 6, 3), gl.UNSIGNED_SHORT, 0);
      else
        gl.drawArrays(pick(gl.TRIANGLE_STRIP, gl.TRIANGLE_STRIP, gl.TRIANGLE_FAN, gl.LINES), 0, 4);
    }
    function clear() {
      gl.clearColor(...colour());
      const [color, others] = [gl.COLOR_BUFFER_BIT, gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT];
      gl.clear(pick(color, color | others, color | others, gl.DEPTH_BUFFER_BIT));
    }

    const often = [draw, draw, draw, clear, bindTarget, bindTarget, bindTexture];
    const sometimes = [
      () => toggle(pick(gl.BLEND, gl.SCISSOR_TEST, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.CULL_FACE)),
      () => toggle(pick(gl.BLEND, gl.SCISSOR_TEST, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.CULL_FACE)),
      () => gl.viewport(...box()),
      () => gl.scissor(...box()),
      () => gl.blendFunc(gl.SRC_ALPHA, pick(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, 12345)),
      () => gl.colorMask(below(5) > 0, true, true, true),
      () => gl.depthMask(below(4) > 0),
      () => gl.stencilMaskSeparate(pick(gl.FRONT, gl.BACK), pick(255, 255, 1)),
      () => gl.stencilFunc(pick(gl.ALWAYS, gl.EQUAL), below(2), 255),
      () => gl.stencilOp(gl.KEEP, gl.KEEP, pick(gl.INCR, gl.KEEP)),
      () => gl.activeTexture(gl.TEXTURE0 + below(2)),
      () => gl.uniform1i(uniform("image"), below(2)),
      () => gl.uniform3f(gl.getUniformLocation(pick(...programs), "place"), 1, 1, 0),
      () => {
        program = pick(...programs);
        gl.useProgram(program);
      },
      () => gl.bindBuffer(ARRAY_BUFFER, pick(...buffers)),
      () => gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0),
      () => gl.bufferData(ARRAY_BUFFER, new Float32Array(QUAD), gl.DYNAMIC_DRAW),
      () => gl.bufferSubData(ARRAY_BUFFER, pick(8, 24), Float32Array.of(pick(1, 0.7))),
      () => gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MAG_FILTER, pick(gl.NEAREST, gl.LINEAR)),
      () => gl.texSubImage2D(TEXTURE_2D, 0, below(2), 0, 2, 2, RGBA, UNSIGNED_BYTE, bytes(16)),
      () => {
        const { ACTIVE_TEXTURE, VIEWPORT, SCISSOR_BOX, BLEND, COLOR_WRITEMASK } = gl;
        const ids = [ACTIVE_TEXTURE, VIEWPORT, SCISSOR_BOX, BLEND, COLOR_WRITEMASK];
        const bound = (id, all) => all.indexOf(gl.getParameter(id));
        note("state", [
          ...ids.map((id) => gl.getParameter(id)),
          bound(gl.FRAMEBUFFER_BINDING, targets),
          bound(gl.TEXTURE_BINDING_2D, textures),
          bound(gl.ARRAY_BUFFER_BINDING, buffers),
          bound(gl.CURRENT_PROGRAM, programs),
        ]);
      },
    ];
    const seldom = [
      () => allocate(pick(null, bytes(SIDE * SIDE * 4))),
      () => gl.generateMipmap(TEXTURE_2D),
      () => attach(pick(...textures)),
      () => {
        label.canvas.width = label.canvas.height = SIDE;
        label.fillStyle = `rgb(${below(256)} ${below(256)} 9 / ${random()})`;
        label.fillText(below(10), 1, SIDE);
        gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, below(4) > 0);
        gl.texImage2D(TEXTURE_2D, 0, RGBA, RGBA, UNSIGNED_BYTE, label.canvas);
        label.fillRect(0, 0, 2, 2);
      },
      () => {
        const at = below(3);
        gl.deleteTexture(textures[at]);
        gl.bindTexture(TEXTURE_2D, below(9) ? null : textures[at]);
        textures[at] = newTexture();
        gl.bindFramebuffer(FRAMEBUFFER, targets[at]);
        attach(textures[at]);
      },
      () => {
        if (!gl.blitFramebuffer) return;
        bindTarget(gl.READ_FRAMEBUFFER);
        gl.blitFramebuffer(...box(), 0, 0, SIDE, SIDE, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      },
      () => {
        if (!gl.copyBufferSubData) return;
        gl.bindBuffer(gl.COPY_WRITE_BUFFER, pick(...buffers));
        if (below(4)) gl.bufferSubData(gl.COPY_WRITE_BUFFER, 0, new Float32Array(QUAD));
        else gl.copyBufferSubData(ARRAY_BUFFER, gl.COPY_WRITE_BUFFER, 0, 24, 4);
      },
      () => gl.clearBufferfv?.(gl.COLOR, 0, colour()),
      () =>
        pick(
          () => read("target"),
          () => gl.copyTexSubImage2D(TEXTURE_2D, 0, 0, 0, 1, 1, 4, 4),
        )(),
    ];
    return () => {
      for (let calls = below(16); calls > 0; calls--) {
        const chance = random();
        pick(...(chance < 0.65 ? often : chance < 0.98 ? sometimes : seldom))();
      }
      if (below(12) > 0) return;
      for (const [at, target] of [null, ...targets].entries()) {
        gl.bindFramebuffer(FRAMEBUFFER, target);
        read(`target ${at}`);
      }
    };
  }

  const players = [start("webgl2"), start("webgl", { preserveDrawingBuffer: true })];
  requestAnimationFrame(function loop() {
    requestAnimationFrame(loop);
    frame++;
    for (const play of players) play();
  });
}
