import { pixiGame } from "../../e2e/support/pages.ts";

export const CLOCKS = ["realtime", "paced", "stepped"] as const;
export type ClockName = (typeof CLOCKS)[number];

/** `state.phase` is the frame's number modulo this. */
export const PERIOD = 7;

/** What both the canvas and the HUD show on a frame. Blue tells it from a blank image. */
export const colourOf = (frame: number) => [(frame >> 8) & 255, frame & 255, 128, 255];
export const ON_CANVAS = [10, 10] as const;
export const ON_HUD = [50, 10] as const;

/** A wait tells the game how its own count stands to the frame's number. */
const ON_REAL_TIME = `sameframe.waitFor({ member: "state.ticks", op: "greaterThan", value: 0 })
  .then(({ frame, value }) => { offset = frame - value; });`;

/** Time tells it that. It throws if a frame, a timer or a load ever strays from time. */
const ON_STEPPED_TIME = `const frameNow = () => Math.round(performance.now() * 0.06);
  const expect = (what, got, wanted) => { if (got !== wanted) throw new Error(what + " came on frame " + got + ", not " + wanted); };
  offset = frameNow();
  let rings = 0;
  app.ticker.add(() => expect("A tick", frameNow(), state.frame));
  setInterval(() => {
    const due = offset + ++rings * 600;
    expect("A timer", frameNow(), due);
    // A page that is leaving fails its loads.
    fetch(location.href).then(() => expect("A load", frameNow(), due), () => {});
  }, 10_000);`;

/**
 * Paints each frame's number, by its own count. It renders nothing until it knows that number: a wait
 * can be armed before the game is ready, and its filmstrip would hold those frames.
 *
 * `mark` takes a lane's next number and tells the one before, which shows a command that ran twice,
 * out of order, or against its answer.
 */
export const soakGame = (clock: ClockName) =>
  pixiGame(
    `const square = box("Square", 0, 0, 0, 32);
  const hud = document.querySelector("#hud");
  let offset;
  state.ticks = 0;
  app.ticker.remove(app.render, app);
  app.ticker.add(() => {
    state.ticks++;
    if (offset === undefined) return;
    state.frame = state.ticks + offset;
    state.phase = state.frame % ${PERIOD};
    square.tint = ((state.frame % 65536) << 8) | 128;
    hud.style.background = "#" + square.tint.toString(16).padStart(6, "0");
    app.render();
  });
  ${clock === "realtime" ? ON_REAL_TIME : ON_STEPPED_TIME}

  state.held = {};
  const downAt = {};
  addEventListener("keydown", ({ code }) => { downAt[code] = state.ticks; });
  addEventListener("keyup", ({ code }) => { state.held[code] = state.ticks - downAt[code]; });

  const { z } = sameframe;
  // Marks are the soak's ledger and no part of the game, so a recording need not grow with them.
  const command = (name, args, handler) => sameframe.registerCommand({ name, description: "For the soak.", readOnly: true, args: z.object(args), handler });
  const marks = {};
  command("mark", { lane: z.int(), number: z.int() }, ({ lane, number }) => {
    const previous = marks[lane] ?? null;
    marks[lane] = number;
    return { lane, number, previous };
  });
  command("linger", {}, (_, { signal }) => new Promise((resolve) => signal.addEventListener("abort", () => resolve())));
  window.context = app.renderer.gl.getExtension("WEBGL_lose_context");`,
    {
      init: { width: 64, height: 32 },
      html: `<div id="hud" style="position: absolute; left: 40px; top: 0; width: 24px; height: 32px"></div>`,
    },
  );

/** Runs before the runtime: keeps its worker within reach, and counts the buffers on the GPU. */
export const PAGE_SPY = `
  window.Worker = class extends Worker {
    constructor(url, options) { super(url, options); if (options?.name === "sameframe") window.worker = this; }
  };
  window.buffers = new Set();
  const gl = WebGL2RenderingContext.prototype;
  const { createBuffer, deleteBuffer } = gl;
  gl.createBuffer = function () { const made = createBuffer.call(this); buffers.add(made); return made; };
  gl.deleteBuffer = function (buffer) { buffers.delete(buffer); deleteBuffer.call(this, buffer); };
  addEventListener("webglcontextrestored", () => buffers.clear(), true);`;

export const SECOND_ANSWER = "A call got a second answer";

/** Runs in the worker. A client's promise would hide a second reply, so the wire is watched. */
export const WORKER_SPY = `(async () => {
  const door = await sameframe;
  const seenOn = new WeakMap();
  const watch = (link, messages) => {
    if (!seenOn.has(link)) seenOn.set(link, new Int32Array(8192));
    const seen = seenOn.get(link);
    for (const { type, id } of JSON.parse(messages)) {
      if (type !== "reply") continue;
      if (seen[id % seen.length] === id) console.error("${SECOND_ANSWER}.");
      seen[id % seen.length] = id;
    }
    return messages;
  };
  const { exchange } = door;
  door.exchange = async (messages) => watch(door, await exchange(messages));
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (messages) { self.socket = this; send.call(this, watch(this, messages)); };
})()`;
