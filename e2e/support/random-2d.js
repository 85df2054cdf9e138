/**
 * Plays seeded sequences of Canvas 2D calls. `playRandom2d(seed)` takes a frame, and gives a
 * hash of everything that it read: pixels, answers and errors. To find a failure's cause,
 * list calls to leave out in `skipped`. It runs in the page.
 */
const SIZE = 24;
const gl = document.createElement("canvas").getContext("webgl");
gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
gl.framebufferTexture2D(
  gl.FRAMEBUFFER,
  gl.COLOR_ATTACHMENT0,
  gl.TEXTURE_2D,
  gl.getParameter(gl.TEXTURE_BINDING_2D),
  0,
);

function swatch(colour) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.fillStyle = colour;
  context.fillRect(0, 0, 8, 8);
  context.fillStyle = "yellow";
  context.fillRect(1, 2, 3, 4);
  return canvas;
}
const SWATCHES = [swatch("teal"), swatch("#f008")];
const URLS = SWATCHES.map((canvas) => canvas.toDataURL());
const loaded = async (src) => {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
};

window.playRandom2d = async (seed, skipped = []) => {
  let state = seed;
  const random = () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    const more = Math.imul(mixed ^ (mixed >>> 13), 0x5bd1e995);
    return ((more ^ (more >>> 15)) >>> 0) / 2 ** 32;
  };
  const pick = (...options) => options[Math.floor(random() * options.length)];
  const at = () => random() * 30 - 3;
  const points = (count) => Array.from({ length: count }, at);
  const area = () =>
    pick([0, 0, SIZE, SIZE], [0, 0, SIZE, SIZE], [-9, -9, 99, 99], [0, 0, SIZE, 23.5], points(4));
  const colour = () => pick("red", "#0f0", "#00f8", "rgb(9 9 9 / 99.9%)", "no colour", "orange");
  let hash = 0;
  const note = (value) => {
    for (const letter of `${value}`) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
  };

  const canvases = [0, 1].map(() => document.createElement("canvas"));
  canvases.push(new OffscreenCanvas(1, 1));
  const contexts = canvases.map((canvas) =>
    Object.assign(canvas, { width: SIZE, height: SIZE }).getContext("2d", {
      willReadFrequently: true,
      alpha: random() < 0.8,
    }),
  );
  const images = await Promise.all(URLS.map(loaded));
  const bitmaps = await Promise.all(SWATCHES.map((canvas) => createImageBitmap(canvas)));
  const gradient = contexts[0].createLinearGradient(0, 0, SIZE, SIZE);
  gradient.addColorStop(0, "navy");
  const pattern = contexts[0].createPattern(images[1], "repeat");
  const [path, dashes, matrix] = [new Path2D("M2 2L20 6L9 20"), [2, 3], new DOMMatrix()];
  const source = () => pick(...canvases, ...canvases, ...images, ...bitmaps);
  const style = () => pick(colour(), colour(), gradient, pattern);
  const settings = {
    fillStyle: style,
    strokeStyle: style,
    globalAlpha: () => pick(1, 1, 0.5, 7),
    globalCompositeOperation: () =>
      pick("source-over", "source-over", "copy", "xor", "destination-in", "lighter", "none"),
    font: () =>
      pick("9px serif", "bold 14px sans-serif", "12px nothing, serif", "12px", "1em serif"),
    textAlign: () => pick("center", "left", "middle"),
    lineWidth: () => pick(1, 3, -1),
    shadowColor: colour,
    shadowBlur: () => pick(0, 2),
    shadowOffsetX: () => pick(0, 3),
    imageSmoothingEnabled: () => pick(true, false, 0),
    filter: () => pick("none", "none", "opacity(0.5)"),
    letterSpacing: () => pick("0px", "2px"),
  };
  const setting = () => pick("fillStyle", "fillStyle", ...Object.keys(settings));
  const set = (c, name = setting()) => Reflect.set(c, name, settings[name]());

  const common = [
    set,
    set,
    set,
    (c) => c.save(),
    (c) => c.restore(),
    (c) => c.restore(),
    (c) =>
      pick(
        () => c.translate(at() / 7, at() / 7),
        () => c.rotate(at() / 40),
      )(),
    (c) => c.scale(pick(1.1, 0.7, 2, 1, 1, 0), pick(1, 1.3)),
    (c) =>
      pick(
        () => c.resetTransform(),
        () => c.setTransform(1, 0, 0, 1, pick(0, 0, Number.NaN), 0),
      )(),
    (c) => c.beginPath(),
    (c) =>
      c[pick("moveTo", "lineTo", "lineTo", "rect", "bezierCurveTo", "closePath")](...points(6)),
    (c) => c[pick("arc", "arcTo", "roundRect")](...points(5)),
    (c) => c[pick("fill", "stroke")](...pick([], [], [path])),
    (c) => c.clearRect(...area()),
    (c) => c.clearRect(...area()),
    (c) => c[pick("fillRect", "fillRect", "strokeRect")](...area()),
    (c) => c[pick("fillText", "strokeText")](pick("Wag", 42, "é"), at(), at()),
    (c) =>
      c.drawImage(source(), ...pick([0, 0], area(), [...pick([0, 0, 8, 8], area()), ...area()])),
  ];
  const rare = [
    (c) => c.clip(...pick([], [path], ["evenodd"])),
    (c) => [c.beginPath(), c.rect(...area()), c.clip()],
    (c) => c.reset(),
    (c) => [c.setLineDash(dashes), dashes.reverse()],
    (c) => [c.setTransform(matrix), matrix.translateSelf(1, 0)],
    (c) => Object.assign(c.canvas, { width: pick(SIZE, SIZE, 20) }),
    (c) => c.canvas.setAttribute?.("height", pick(SIZE, 26)),
    () => gradient.addColorStop(random(), pick("blue", "#fff4")),
    () => pattern.setTransform(new DOMMatrix().rotate(at())),
    () => path.lineTo(at(), at()),
    () => pick(...images).removeAttribute("src"),
    () => pick(...bitmaps).close(),
    (c) => c.putImageData(new ImageData(4, 4), 3, 3),
    (c) => Object.assign(c, { fillStyle: c.createPattern(pick(...canvases), "repeat") }),
    (c) => note(c[setting()]),
    (c) => note(c[setting()]),
    (c) => note([c.measureText("Wag").width, c.measureText("Wag").actualBoundingBoxLeft]),
    (c) => note([c.getTransform(), c.getLineDash(), c.isPointInPath(at(), at())]),
    (c) => note(c.getImageData(0, 0, SIZE, SIZE).data),
    (c) => note(c.canvas.toDataURL?.() ?? c.canvas.transferToImageBitmap().width),
    (c) => {
      const pixels = new Uint8Array(4 * 16 * 16);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, c.canvas);
      gl.readPixels(0, 0, 16, 16, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      note(pixels);
    },
  ];

  const rarity = pick(0.01, 0.04, 0.15);
  await new Promise(requestAnimationFrame);
  for (let call = 0; call < 180; call++) {
    state = seed * 7919 + call * 104_729;
    if (skipped.includes(call)) continue;
    try {
      pick(...(random() < rarity ? rare : common))(pick(contexts[0], contexts[0], ...contexts));
    } catch (error) {
      note(error.name);
    }
  }
  // The state, the path and the saved states count as much as the pixels.
  for (const context of contexts) {
    for (let depth = 0; depth < 3; depth++) {
      note(context.getImageData(0, 0, SIZE, SIZE).data);
      note([context.getTransform(), ...Object.keys(settings).map((name) => context[name])]);
      context.stroke();
      context.restore();
    }
  }
  return hash;
};
