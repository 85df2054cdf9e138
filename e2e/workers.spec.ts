import { expect, test } from "./support/differential.ts";
import { decode } from "./support/image.ts";
import { canvasGame } from "./support/pages.ts";

const STEPPED = { clock: "stepped" } as const;
const INLINE = `const inline = (code, options) =>
  new Worker(URL.createObjectURL(new Blob([code], { type: options && "text/javascript" })), options);`;

/** Serves scripts under /workers/, each after a short delay that differs every time. */
function serve(site, files) {
  for (const [name, code] of Object.entries(files)) {
    site.route(`/workers/${name}`, (_, response) => {
      response.writeHead(200, { "content-type": "text/javascript" });
      setTimeout(() => response.end(code), Math.random() * 30);
    });
  }
}

/** `log(name, worker)` notes each message and error of a worker with the number of frames so far. */
const loggingGame = (script) =>
  canvasGame(`${INLINE}
    let frame = 0;
    state.log = {};
    const log = (name, worker) => {
      const entries = (state.log[name] = []);
      worker.onmessage = ({ data }) => entries.push([frame, data]);
      worker.addEventListener("error", ({ message }) => entries.push([frame, message ?? "no script"]));
      return worker;
    };
    const plan = {};
    onFrame(() => plan[++frame]?.());
    ${script}`);

async function logAfter(game, frames) {
  await game.call("editor_step", { frames });
  return game.page.evaluate("state.log");
}

test("workers of every kind follow the seed and game time, and their messages land on known frames", async ({
  open,
  site,
}) => {
  const clock = `const say = (what) => postMessage([what, Math.round(performance.now()), Date.now() % 1e6]);
    postMessage(Math.random() + crypto.randomUUID());
    setTimeout(say, 100, "timer");
    requestAnimationFrame(() => requestAnimationFrame(() => say("frames")));
    onmessage = () => say("message");`;
  serve(site, {
    "clock.js": clock,
    "parent.js": `const child = new Worker("clock.js");
      child.onmessage = ({ data }) => postMessage(data);
      onmessage = () => child.postMessage(0);`,
    "level.txt": "level",
    "lazy.js": "export default 'imported'",
    "job.js": `onmessage = async ({ data }) => {
      if (data === "import") return postMessage((await import("./lazy.js")).default);
      postMessage("progress");
      postMessage(await (await fetch("level.txt")).text());
    };`,
  });
  const html = loggingGame(`
    const code = ${JSON.stringify(clock)};
    const dataUrl = "data:text/javascript," + encodeURIComponent(code);
    plan[3] = () => {
      const all = [{}, { type: "module" }].flatMap((options) =>
        [new Worker("/workers/clock.js", options), inline(code, options), new Worker(dataUrl, options)]);
      all.push(new Worker("/workers/parent.js"));
      all.forEach((worker, index) => log(index, worker));
      plan[33] = () => all.forEach((worker) => worker.postMessage(0));
    };
    const job = log("job", new Worker("/workers/job.js"));
    plan[10] = () => job.postMessage("fetch");
    plan[20] = () => job.postMessage("import");
    plan[40] = () => (state.log.page = Math.random());`);
  const game = await open(html, STEPPED);
  const seen = await logAfter(game, 40);
  const { job, page, ...clocks } = seen;
  expect(job).toEqual([
    [10, "progress"],
    [10, "level"],
    [20, "imported"],
  ]);
  const date = Date.UTC(2025, 0, 1, 12) % 1e6;
  // A worker's part of a frame comes before the page's callbacks, which count the frame.
  for (const entries of Object.values(clocks)) {
    expect(entries).toEqual([
      [3, expect.any(String)],
      [4, ["frames", 33, date + 83]],
      [8, ["timer", 100, date + 150]],
      [33, ["message", 500, date + 550]],
    ]);
  }
  expect(new Set(Object.values(clocks).map(([[, random]]) => random)).size).toBe(7);
  const { uncontrolled, clockWarnings } = await game.status();
  expect({ uncontrolled, clockWarnings }).toEqual({});

  await game.goto(site.page(html));
  expect(await logAfter(game, 40)).toEqual(seen);
  await game.goto(site.page(canvasGame()));
  expect(await game.page.evaluate("Math.random()")).toBe(page);
});

test("neither a worker nor its page can tell that it is stepped", async ({
  differential,
  site,
}) => {
  const report = `
    const request = new XMLHttpRequest();
    request.open("GET", "data.txt", false);
    request.send();
    onmessage = async ({ data }) => postMessage([
      data, name, String(location), location.pathname, location.search, origin, request.response,
      new Request("x").url, await (await fetch("./data.txt")).text(), (await import("./part.js")).default,
      self.shared, String(setTimeout), (function () { return !this; })(),
    ]);`;
  serve(site, {
    "deep/classic.js": `"use strict"; importScripts("../shared.js"); ${report}`,
    "deep/module.js": `import "../shared.js"; ${report}`,
    "shared.js": "self.shared = 'shared'",
    "deep/data.txt": "data",
    "deep/part.js": "export default import.meta.url",
    "throws.js": "postMessage('before');\n  null.x;",
    "broken.js": "let let",
  });
  const seen = await differential({
    harnesses: [STEPPED],
    html: canvasGame(`${INLINE}
      /** Posts to a worker at once, and gives its first events. */
      const hear = (worker, count, ...messages) => new Promise((resolve) => {
        const events = [];
        const note = (entry) => events.push(entry) === count && resolve(events);
        worker.addEventListener("message", ({ data }) => note(data), { capture: true });
        worker.onerror = (event) => {
          note([event.constructor.name, event.message, event.filename?.replace(/^blob:.*/, "blob"), event.lineno, event.colno]);
          return event.preventDefault();
        };
        for (const message of messages) worker.postMessage(message);
      });`),
    probes: {
      classic: `() => hear(new Worker("/workers/deep/classic.js?level=1", { name: "ai" }), 1, "early")`,
      module: `() => hear(new Worker("/workers/deep/module.js", { type: "module" }), 1, "early")`,
      "a revoked blob": `() => {
        const url = URL.createObjectURL(new Blob(["onmessage = ({ data }) => postMessage([data, location.href === data])"]));
        const worker = new Worker(url);
        URL.revokeObjectURL(url);
        return hear(worker, 1, url).then(([[, isSame]]) => isSame);
      }`,
      "a data URL": `() => hear(new Worker("data:,postMessage([origin, location.href])"), 1)`,
      "a throw at the start": `() => hear(new Worker("/workers/throws.js"), 2)`,
      "a throw in a module": `() => hear(new Worker("/workers/throws.js", { type: "module" }), 2)`,
      "a syntax error": `() => hear(new Worker("/workers/broken.js"), 1)`,
      "a missing script": `() => Promise.all([{}, { type: "module" }].map((options) => hear(new Worker("/workers/none.js", options), 1)))`,
      "a throw in a handler": `() => hear(inline("onmessage = ({ data }) => { postMessage(data); if (data < 2) throw new Error('no'); }"), 3, 1, 2)`,
      "an error that it handles": `() => hear(inline("onerror = (text) => !postMessage(text); onmessage = ({ data }) => data ? postMessage(data) : null.x"), 2, 0, 1)`,
      closing: `() => hear(inline("onmessage = () => { close(); postMessage('last'); }"), 1, 0)`,
      transfers: `async () => {
        const worker = inline("onmessage = ({ data }) => { postMessage(data, { transfer: [data] }); postMessage(data.byteLength); }");
        const buffer = new ArrayBuffer(8);
        const heard = hear(worker, 2);
        worker.postMessage(buffer, [buffer]);
        const [back, left] = await heard;
        return [buffer.byteLength, back.byteLength, left, thrown(() => worker.postMessage(buffer, [buffer])), thrown(() => worker.postMessage())];
      }`,
    },
  });
  expect(seen.classic[0]).toEqual(expect.arrayContaining(["early", "ai", "?level=1", "data"]));
  expect(seen["a throw at the start"][1]).toContain(`${site.origin}/workers/throws.js`);
});

test("a worker whose script comes late and fails is not outrun", async ({ open, site }) => {
  site.route("/workers/late.js", (_, response) => {
    setTimeout(() => response.writeHead(404).end(), 100);
  });
  const game = await open(
    loggingGame(`for (const type of ["classic", "module"])
      log(type, new Worker("/workers/late.js", { type }));`),
    STEPPED,
  );
  const failed = [[0, "no script"]];
  expect(await logAfter(game, 5)).toEqual({ classic: failed, module: failed });
});

test("a worker that is silent, throws or spins is named, and the clock goes on", async ({
  open,
  site,
}) => {
  serve(site, {
    "silent.js": "onmessage = () => {}",
    "throws.js": "setTimeout(() => { throw new Error('bad path'); }, 100)",
    "rejects.js": "postMessage(0); onmessage = async () => { throw new Error('no route'); }",
    "spins.js": "onmessage = () => { postMessage('starting'); for (;;); }",
  });
  const game = await open(
    loggingGame(`
      const [silent, , spins] = ["silent", "throws", "spins"].map((name) => log(name, new Worker("/workers/" + name + ".js")));
      const [rejects, dropped] = [new Worker("/workers/rejects.js"), inline("")];
      onunhandledrejection = () => { state.log.heard = true; };
      plan[2] = () => [silent, dropped].forEach((worker) => worker.postMessage(0));
      plan[3] = () => dropped.terminate();
      plan[12] = () => rejects.postMessage(0);
      plan[20] = () => spins.postMessage(0);
      plan[25] = () => spins.terminate();`),
    // The workers that do answer must start within this too.
    { ...STEPPED, loadTimeout: 4000 },
  );
  const first = await game.exec("editor_step", { frames: 10 });
  expect(first.warnings).toEqual([expect.stringMatching(/no answer from the worker .*silent.js/)]);
  expect(first.gameErrors).toMatchObject([
    { message: expect.stringContaining("bad path"), stack: expect.stringContaining("throws.js") },
  ]);
  const log = await logAfter(game, 20);
  expect(JSON.stringify(await game.call("console", { level: "error" }))).toContain("no route");
  expect([log.spins, log.heard]).toEqual([[[20, "starting"]], undefined]);
  expect((await game.status()).uncontrolled).toEqual([
    { source: "load", frame: 20, detail: expect.stringContaining("spins.js") },
  ]);
});

test("a worker that thinks until a time is up gets there, and is listed", async ({ open }) => {
  const thinker = `onmessage = () => {
    for (const end = Date.now() + 200; Date.now() < end; ) new Float64Array(1e5).fill(1);
    postMessage("move");
    setTimeout(() => postMessage("rested"), 100);
  }`;
  const game = await open(
    loggingGame(`plan[2] = () => log("ai", inline(${JSON.stringify(thinker)})).postMessage(0);`),
    STEPPED,
  );
  expect((await logAfter(game, 10)).ai).toEqual([
    [2, "move"],
    [7, "rested"],
  ]);
  expect((await game.status()).uncontrolled).toEqual([
    { source: "worker", frame: 2, detail: expect.stringContaining("real time") },
  ]);
});

test("a worker that the clock cannot get into runs as it is, and is listed", async ({
  open,
  site,
}) => {
  serve(site, { "eval.js": "onmessage = ({ data }) => postMessage(eval(data))" });
  const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'self' 'unsafe-inline'; worker-src 'self' blob:">`;
  const game = await open(
    `<script>document.head.insertAdjacentHTML("beforeend", ${JSON.stringify(policy)})</script>${loggingGame(`
      plan[2] = () => log("url", new Worker("/workers/eval.js")).postMessage("1 + 1");
      plan[4] = () => log("blob", inline("onmessage = ({ data }) => postMessage(data)")).postMessage(3);`)}`,
    STEPPED,
  );
  expect(await logAfter(game, 5)).toEqual({ url: [[2, 2]], blob: [[4, 3]] });
  expect((await game.status()).uncontrolled).toEqual([
    { source: "worker", frame: 2, detail: expect.stringMatching(/eval.js.*Security-Policy/) },
  ]);

  const isolated = {
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  };
  const blocks = loggingGame(`
    const flag = new Int32Array(new SharedArrayBuffer(4));
    const worker = log("blocks", inline("onmessage = ({ data }) => postMessage(Atomics.wait(data.flag, 0, 0) && 'woken')"));
    plan[2] = () => worker.postMessage({ flag });
    plan[4] = () => { flag[0] = 1; Atomics.notify(flag, 0); };`);
  await game.goto(site.page(blocks, isolated));
  await game.call("editor_step", { frames: 5 });
  await expect.poll(() => game.page.evaluate("state.log.blocks[0]?.[1]")).toBe("woken");
  expect((await game.status()).uncontrolled).toEqual([
    { source: "worker", frame: 2, detail: expect.stringContaining("shares memory") },
  ]);
});

/** A worker draws a red bar that grows by a pixel a frame, on the row last clicked. It never clears. */
const OFFSCREEN = `<canvas width="200" height="40" style="display: block"></canvas><script>${INLINE}
  const worker = inline(\`let row = 0;
    onmessage = ({ data: canvas }) => {
      onmessage = ({ data }) => { row = data; };
      const gl = canvas.getContext("webgl2", Object.create({ alpha: false }));
      const { alpha, preserveDrawingBuffer } = gl.getContextAttributes();
      if (alpha || preserveDrawingBuffer) throw new Error("These are not the game's attributes.");
      let frames = 0;
      gl.enable(gl.SCISSOR_TEST);
      gl.clearColor(1, 0, 0, 1);
      requestAnimationFrame(function draw() {
        gl.scissor(0, 39 - row, ++frames, 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
        postMessage(frames);
        requestAnimationFrame(draw);
      });
    };\`);
  window.state = { frames: 0 };
  worker.onmessage = ({ data }) => { state.frames = data; };
  const canvas = document.querySelector("canvas");
  canvas.onclick = ({ offsetY }) => worker.postMessage(offsetY);
  const offscreen = canvas.transferControlToOffscreen();
  worker.postMessage(offscreen, [offscreen]);
</script>`;

/** The length of the bar on each row that has one. */
function bars(capture) {
  const { width, height, at } = decode(capture);
  const lengths = Array.from({ length: height }, (_, y) => [
    y,
    Array.from({ length: width }).filter((_, x) => at(x, y)[0] === 255).length,
  ]);
  return Object.fromEntries(lengths.filter(([, length]) => length > 0));
}

test("a canvas in a worker is stepped, clicked and captured on the very frame", async ({
  open,
}) => {
  const game = await open(OFFSCREEN, STEPPED);
  const { frame } = await game.call("editor_step", { frames: 60 });
  expect(await game.page.evaluate("state.frames")).toBe(frame);
  expect(bars(await game.call("capture_game_view"))).toEqual({ 0: frame });

  await game.call("simulate_pointer", { x: 5, y: 20 });
  const waits = [];
  for (const [value, source] of [
    [90, "camera"],
    [120, "screen"],
  ])
    waits.push(
      await game.arm({ member: "state.frames", value }, { on_met: { capture: { source } } }),
    );
  await game.call("editor_step", { frames: 90 });
  const results = await Promise.all(waits.map((wait) => wait.result()));
  expect(results.map(({ capture }) => bars(capture))).toEqual([{ 20: 90 }, { 20: 120 }]);
});

test("in real time, a capture of a worker's canvas is refused", async ({ open }) => {
  const game = await open(OFFSCREEN);
  for (const source of ["camera", "screen"]) {
    expect(await game.exec("capture_game_view", { source })).toMatchObject({
      errorCode: "no_pixels",
      error: expect.stringContaining("stepped clock"),
    });
  }
});
