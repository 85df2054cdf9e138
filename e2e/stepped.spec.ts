import { readFileSync } from "node:fs";
import { attach } from "sameframe/playwright";
import { OPTIONS_GLOBAL, REQUESTS_GLOBAL } from "../src/protocol/page-names.ts";
import { decode, GREEN } from "./support/image.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { replay, SESSIONS } from "./support/replay.ts";
import { expect, test } from "./support/test.ts";

const stepped = { clock: "stepped" } as const;

for (const name of Object.keys(SESSIONS)) {
  test(`${name} gives one image and one state for a seed, whatever the network does`, async ({
    browser,
    site,
  }) => {
    test.slow();
    const run = async (seed) => (await replay(browser, site, name, { seed })).outcome;
    const first = await run(7);
    expect(first.clockWarnings).toBeUndefined();
    expect(first.uncontrolled).toBeUndefined();
    expect(await run(7)).toEqual(first);
    expect((await run(8)).image).not.toBe(first.image);
  });
}

test("time starts at 0 on a fixed date, and every source of it follows the frames", async ({
  open,
  page,
}) => {
  const game = await open(
    canvasGame(`state.start = [performance.now(), new Date().toISOString()];
      const at = (name) => () => { state[name] = performance.now(); };
      setTimeout(at("timer"), 1000);
      onFrame((stamp) => { state.stamp = stamp; if (state.timer) state.seenAt ??= stamp; });
      requestIdleCallback((deadline) => { while (deadline.timeRemaining() > 0); at("idle")(); });
      addEventListener("keydown", (event) => { state.key = event.timeStamp; });`),
    { ...stepped, seed: 5 },
  );
  expect(await game.status()).toMatchObject({ frame: 1, seed: 5 });
  await game.call("editor_step", { frames: 119 });
  await page.keyboard.press("a");
  expect(await page.evaluate("state")).toEqual({
    start: [0, "2025-01-01T12:00:00.000Z"],
    timer: 1000,
    seenAt: 1000,
    idle: 16,
    stamp: 2000,
    key: 2000,
  });
  const spin = "{ const end = performance.now() + 5; while (performance.now() < end); 'ended' }";
  expect(await page.evaluate(spin)).toBe("ended");
});

test("time stands still for each kind of load, and they land in the order in which they began", async ({
  open,
  page,
  site,
}) => {
  const slow = (name, type, body, ms) =>
    site.route(`/slow/${name}`, (_, response) => {
      setTimeout(() => response.writeHead(200, { "content-type": type }).end(body), ms);
    });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>`;
  slow("a.txt", "text/plain", "a", 150);
  slow("b.txt", "text/plain", "b", 100);
  slow("c.svg", "image/svg+xml", svg, 50);
  slow("outer.js", "text/javascript", `import "./inner.js"`, 50);
  slow("inner.js", "text/javascript", "", 50);
  slow("evaluated.js", "text/javascript", "", 100);
  slow("commanded.js", "text/javascript", "", 100);
  slow("queued.js", "text/javascript", "", 100);
  const wavHeader =
    "524946462403000057415645666d74201000000001000100401f0000401f0000010008006461746100030000";
  slow("beep.wav", "audio/wav", Buffer.from(wavHeader + "80".repeat(768), "hex"), 100);
  slow("classic.js", "text/javascript", "", 50);
  // With a route set, Playwright's own request events come late.
  await page.route("**/slow/*", (route) => route.continue());
  const game = await open(
    canvasGame(`state.log = [];
      const note = (name) => () => state.log.push(name + " " + Math.round(performance.now() * 0.06));
      const plan = {
        10() {
          fetch("/slow/a.txt").then(note("fetch"));
          const request = Object.assign(new XMLHttpRequest(), { onload: note("xhr") });
          request.open("GET", "/slow/b.txt");
          request.send();
          Object.assign(new Image(), { onload: note("image"), src: "/slow/c.svg" });
          new FontFace("Late", "url(/font.woff2)").load().then(note("font"));
          createImageBitmap(new ImageData(2, 2)).then(note("bitmap"));
          WebAssembly.compile(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])).then(note("wasm"));
          new OfflineAudioContext(1, 1, 8000).decodeAudioData(new ArrayBuffer(8), null, note("audio"));
          const source = "onmessage = () => fetch(origin + '/slow/b.txt').then(() => postMessage(1))";
          const worker = new Worker(URL.createObjectURL(new Blob([source])));
          worker.onmessage = note("worker");
          worker.postMessage(0);
        },
        12() { new Audio("/slow/beep.wav").oncanplaythrough = note("sound"); },
        13() { Object.assign(document.createElement("video"), { onerror: note("video"), src: "/slow/b.txt" }); },
        14() { Object.assign(new Image(), { onload: note("srcset"), srcset: "/slow/c.svg?2 1x" }); },
        15() {
          const opening = indexedDB.open("saves");
          opening.onupgradeneeded = () => opening.result.createObjectStore("slots");
          opening.onsuccess = () => { opening.result.transaction("slots").objectStore("slots").get(1).onsuccess = note("save"); };
        },
        16() { caches.open("levels").then((cache) => cache.add("/slow/b.txt")).then(note("cache")); },
        17() { context.canvas.toBlob(note("blob")); },
        22() {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => import("/slow/queued.js").then(note("queued"));
          port2.postMessage(0);
        },
        25() { new ResizeObserver(note("size")).observe(context.canvas); },
        26() { context.canvas.style.width = "90px"; },
        27() { new IntersectionObserver(note("seen")).observe(context.canvas); },
        async 20() { await import("/slow/outer.js"); note("import")(); },
        async 30() {
          const reader = (await fetch("/slow/a.txt")).body.getReader();
          while (!(await reader.read()).done);
          await (await fetch("/slow/b.txt")).text();
          note("bodies")();
        },
        40() {
          const script = document.createElement("script");
          document.head.append(Object.assign(script, { src: "/slow/classic.js", onload: note("script") }));
        },
      };
      let frame = 0;
      onFrame(() => plan[++frame]?.());`),
    stepped,
  );
  expect((await game.exec("editor_step", { frames: 39 })).warnings).toEqual([
    expect.stringMatching(/^The <video> .*b\.txt failed to load/),
  ]);
  const together = ["fetch", "xhr", "image", "font", "bitmap", "wasm", "audio", "worker"];
  expect(await page.evaluate("state.log")).toEqual([
    ...together.map((name) => `${name} 10`),
    ...["sound", "video", "srcset", "save", "cache", "blob"].map(
      (name, index) => `${name} ${12 + index}`,
    ),
    "import 20",
    "queued 23",
    "size 25",
    "size 26",
    "seen 27",
    "bodies 30",
    "script 40",
  ]);

  const load = (name) => `void import("/slow/${name}.js").then(note("${name}"))`;
  await page.evaluate(load("evaluated"));
  await game.call("editor_step");
  await game.call("eval", { code: load("commanded") });
  await game.call("editor_step");
  expect(await page.evaluate("state.log.slice(-2)")).toEqual(["evaluated 40", "commanded 41"]);

  await page.evaluate(`addEventListener("resize", note("resize"))`);
  await page.setViewportSize({ width: 500, height: 400 });
  await game.call("editor_step", { frames: 100 });
  expect(await page.evaluate("state.log.at(-1)")).toBe("resize 42");
});

test("an import that nothing awaits lands on a fixed frame, and one in an async loop on its own", async ({
  open,
  page,
  site,
}) => {
  const module = (name, body = "") =>
    site.route(`/late/${name}.js`, (_, response) => {
      const send = () =>
        response
          .writeHead(200, { "content-type": "text/javascript" })
          .end(`${body}; note("${name}")`);
      setTimeout(send, Math.random() ** 3 * 60);
    });
  for (const name of ["inner", "timed", "looped", "last", "clicked", "late"]) module(name);
  module("outer", `import "./inner.js"`);
  const game = await open(
    canvasGame(`state.log = [];
      window.note = (name) => state.log.push(name + " " + Math.round(performance.now() * 0.06));
      // Frames take real time, in which a module could arrive.
      const { "performance.now": realNow } = globalThis[Symbol.for("sameframe.natives")];
      onFrame(() => { for (const end = realNow() + 0.5; realNow() < end; ); });
      setTimeout(() => import("/late/timed.js"), 2500);
      onclick = () => import("/late/clicked.js");
      const nextFrame = async () => { await new Promise(requestAnimationFrame); };
      (async () => {
        for (let frame = 0; ; frame++) {
          if (frame === 70) import("/late/outer.js");
          if (frame === 250) await import("/late/looped.js");
          if (frame > 250 && frame < 340) state.reloads = await import("/late/looped.js").then(() => frame);
          if (frame === 345) note("loop");
          if (frame === 370) import("/late/last.js");
          if (frame === 610) import("/late/late.js");
          await nextFrame();
        }
      })();`),
    stepped,
  );
  await game.call("editor_step", { frames: 399 });
  await page.mouse.click(5, 5);
  await game.call("editor_step", { frames: 810 });
  expect(await page.evaluate("state.log")).toEqual([
    ...["inner 120", "outer 120", "timed 240", "looped 250"],
    ...["loop 345", "last 400", "clicked 400", "late 1200"],
  ]);
  expect((await game.status()).uncontrolled).toBeUndefined();

  // A round trip to Playwright is a large part of a single step, so the harness's own awaits must cause none.
  await page.evaluate(`{ const { ask } = ${REQUESTS_GLOBAL};
    state.asks = 0;
    ${REQUESTS_GLOBAL}.ask = function () { state.asks++; return ask.call(this); }; }`);
  for (let step = 0; step < 10; step++) await game.call("editor_step");
  expect(await page.evaluate("state.asks")).toBeLessThanOrEqual(11);
});

test("without Playwright's help, a module that frames ran past is named", async ({
  page,
  site,
}) => {
  const script = (name) =>
    site.route(`/unheld/${name}.js`, (_, response) => {
      const send = () => response.writeHead(200, { "content-type": "text/javascript" }).end();
      setTimeout(send, 50);
    });
  await page.addInitScript(`${OPTIONS_GLOBAL} = { clock: "stepped" };
    ${readFileSync(new URL("../dist/runtime.js", import.meta.url), "utf8")}`);
  await page.goto(
    site.page(
      canvasGame(`setTimeout(() => document.head.append(Object.assign(document.createElement("script"), { src: "${script("held")}" })), 100);
      setTimeout(() => import("${script("level")}"), 200);`),
    ),
  );
  await page.evaluate(`void sameframe.exec("editor_step", { frames: 1e9 }, { whenReady: true })`);
  await expect
    .poll(() => page.evaluate("sameframe.status().then(({ clockWarnings }) => clockWarnings)"))
    .toEqual([expect.stringContaining("level.js was imported")]);
  const { uncontrolled } = await page.evaluate("sameframe.status()");
  expect(uncontrolled).toMatchObject([
    { source: "import", detail: expect.stringContaining("level.js") },
  ]);
  // The game imports it on frame 11, but the browser may begin the request some frames later.
  expect(uncontrolled[0].frame).toBeGreaterThanOrEqual(11);
});

for (const via of ["browser", "html2canvas"]) {
  test(`a screen capture by ${via} has what the frame's styles load, and nothing that came after it`, async ({
    open,
    page,
    site,
  }) => {
    const late = (name, type, body) =>
      site.route(`/late/${via}/${name}`, (_, response) => {
        const headers = { "content-type": type, "cache-control": "no-store" };
        setTimeout(() => response.writeHead(200, headers).end(body), 100 + Math.random() * 200);
      });
    const square = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h8v8H0" fill="lime"/></svg>`;
    const image = (name) => `url(${late(`${name}.svg`, "image/svg+xml", square)})`;
    const sheet = (name, css) => late(`${name}.css`, "text/css", css);
    const font = late(
      "font",
      "font/woff2",
      await (await fetch(`${site.origin}/font.woff2`)).bytes(),
    );
    const hud = `<style>
        @import url(${sheet("imported", `#imported { background: ${image("imported")} }`)});
        @font-face { font-family: Late; src: url(${font}) }
        #content::before { display: block; line-height: 0; content: ${image("content")} }
      </style>
      <link rel="stylesheet" href="${sheet("linked", `#linked { background: ${image("linked")} }`)}">
      <p style="background: ${image("background")}"></p>
      <p style="background: lime; mask: ${image("mask")}"></p>
      <p style="border: 4px solid; border-image: ${image("border")} 4"></p>
      <p id="content"></p><p id="imported"></p><p id="linked"></p>
      <p><img loading="lazy" style="display: block" src="${late("lazy.svg", "image/svg+xml", square)}"></p>
      <p id="told" style="background: lime"></p>
      <b style="position: absolute; top: 10px; font: 30px Late">MM</b>`;
    const game = await open(
      `<style>p { margin: 0; width: 8px; height: 8px; box-sizing: border-box }</style>
      <div id="hud" style="position: absolute; display: flex"></div>
      ${canvasGame(`let frame = 0;
        onFrame(() => {
          if (++frame !== 10) return;
          hud.innerHTML = ${JSON.stringify(hud)};
          fetch("/font.woff2").then(() => { told.style.background = "red"; });
        });`)}`,
      stepped,
    );
    const capture = { source: "screen", via };
    const met = await game.waitFor(
      { member: "Time.frameCount", value: 10 },
      { on_met: { capture } },
    );
    const shot = decode(met.capture);
    expect(Array.from({ length: 8 }, (_, index) => shot.at(index * 8 + 2, 2))).toEqual(
      Array(8).fill(GREEN),
    );
    await page.evaluate(`told.style.background = "lime"`);
    expect((await game.call("capture_game_view", capture)).base64).toBe(met.capture.base64);
  });
}

test("late style sheets, ids, dates and smooth scrolls are the same on every run", async ({
  open,
  page,
  site,
}) => {
  const sheet = (width) =>
    site.route(`/late/${width}.css`, (_, response) => {
      const send = () =>
        response.writeHead(200, { "content-type": "text/css" }).end(`p { width: ${width}px }`);
      setTimeout(send, Math.random() * 50);
    });
  const game = await open(
    `<link id="theme" rel="stylesheet" href="${sheet(1)}"><p id="light"></p><div id="host"></div>
    <script id="moved" src="data:,"></script>
    <div id="list" style="height: 9px; overflow: auto; scroll-behavior: smooth"><hr style="height: 900px"></div>
    ${canvasGame(`const root = host.attachShadow({ mode: "closed" });
      const plan = [
        () => { theme.href = "${sheet(2)}"; },
        () => light.offsetWidth,
        () => { document.body.append(Object.assign(document.createElement("style"), { textContent: "@import '${sheet(3)}';" })); },
        () => light.offsetWidth,
        () => { root.innerHTML = '<link rel="stylesheet" href="${sheet(4)}"><p></p>'; },
        () => root.lastChild.offsetWidth,
        // None of these loads anything, so none may be waited for.
        () => { host.append(moved); light.innerHTML = '<script src="/unrun.js"><\\/script>'; },
        () => { host.insertAdjacentHTML("beforeend", '<link rel="stylesheet/less" href="/a.less"><link rel="stylesheet" href="">'); },
        () => { list.scrollTop = 100; return list.scrollTop; },
        () => { list.scrollBy({ top: 100, behavior: "smooth" }); return list.scrollTop; },
        () => { list.scroll(new DOMRect(0, 300)); return list.scrollTop; },
        () => { list.scrollTo = (top) => { list.scrollTop = top; }; list.scrollTo(400); return list.scrollTop; },
        () => new Intl.DateTimeFormat("sv").format(),
        () => globalThis.Temporal?.Now.plainDateISO("UTC").toString() ?? "2025-01-01",
        () => [crypto.randomUUID(), ...crypto.getRandomValues(new Uint32Array(2))].join(),
      ];
      state.log = [];
      onFrame(() => { state.log.push(...[plan.shift()?.() ?? []].flat()); });`)}`,
    stepped,
  );
  const run = async () => {
    expect((await game.exec("editor_step", { frames: 20 })).warnings).toBeUndefined();
    return page.evaluate("state.log");
  };
  const first = await run();
  expect(first.slice(0, -1)).toEqual([2, 3, 4, 100, 200, 300, 400, "2025-01-01", "2025-01-01"]);
  await game.goto(page.url());
  expect(await run()).toEqual(first);
});

test("a context lost under a screenshot is an error, and frames run without one leave no blank picture", async ({
  open,
  page,
  site,
}) => {
  const game = await open(
    pixiGame(
      `box("Square", 0x00ff00); window.loser = app.renderer.gl.getExtension("WEBGL_lose_context");`,
    ),
    stepped,
  );
  const until = (event, action) =>
    page.evaluate(
      `new Promise((resolve) => { app.canvas.addEventListener("${event}", () => resolve()); loser.${action}(); })`,
    );
  // The screenshot waits for this image.
  const requested = new Promise((resolve) =>
    site.route("/slow.png", (_, response) => resolve(response)),
  );
  await page.evaluate(`void (document.body.style.background = "url(/slow.png)")`);
  const shot = game.exec("capture_game_view", { source: "screen" });
  await expect.poll(() => game.status()).toMatchObject({ running: "capture_game_view" });
  await until("webglcontextlost", "loseContext");
  (await requested).end();
  expect(await shot).toMatchObject({ errorCode: "context_lost" });
  await game.call("editor_step", { frames: 2 });
  await until("webglcontextrestored", "restoreContext");
  expect(decode(await game.call("capture_game_view")).at(5, 5)).toEqual(GREEN);
});

test("a load that never ends and a timer that re-arms at 0 ms are named, and the clock goes on", async ({
  open,
  page,
  site,
}) => {
  site.route("/never", () => {});
  const game = await open(canvasGame(), { ...stepped, loadTimeout: 200 });
  await page.evaluate(`fetch("/never?token=secret");
    new ResizeObserver(() => { context.canvas.height++; }).observe(context.canvas);
    (function spin() { setTimeout(spin); })()`);
  const { result, warnings } = await game.exec("editor_step", { frames: 60 });
  expect(result.stepped).toBe(60);
  const text = warnings.join("\n");
  for (const name of ["/never,", "`spin`"]) expect(text).toContain(name);
  expect(await game.status()).toMatchObject({
    clockWarnings: warnings,
    uncontrolled: [{ source: "load", detail: expect.stringContaining("was given up") }],
  });
});

test("animations, their events and their promises land on the frames that their times give", async ({
  open,
  page,
}) => {
  const game = await open(
    `<style>@keyframes fade { to { opacity: 0 } } p { transition: color 250ms }
      .on { animation: fade 500ms 2; color: red }</style><p>HUD</p>
    ${canvasGame(`state.log = [];
      const note = (name) => state.log.push(name + " " + Math.round(performance.now() * 0.06));
      const hud = document.querySelector("p");
      for (const type of ["animationstart", "animationiteration", "animationend", "transitionend"])
        hud.addEventListener(type, () => note(type));
      let frame = 0;
      onFrame(() => {
        if (++frame !== 10) return;
        hud.className = "on";
        const slide = hud.animate({ translate: "9px" }, 100);
        slide.finished.then(() => note("finished"));
        slide.onfinish = () => note("finish");
      });`)}`,
    stepped,
  );
  await game.call("editor_step", { frames: 100 });
  expect(await page.evaluate("state.log")).toEqual([
    "animationstart 10",
    "finished 16",
    "finish 16",
    "transitionend 25",
    "animationiteration 40",
    "animationend 70",
  ]);
});

test("the clock runs the frames that a ready promise and a play hook need, and no more", async ({
  open,
}) => {
  const game = await open(
    canvasGame(`const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      sameframe.holdReady(after(500));
      sameframe.registerPlayHooks({ play: () => after(1000), async stop() { await fetch("/gsap.js"); } });`),
    stepped,
  );
  expect((await game.status()).frame).toBe(30);
  expect(await game.call("editor_play")).toMatchObject({ playMode: "playing", frame: 90 });
  expect(await game.call("editor_stop")).toMatchObject({ playMode: "stopped", frame: 90 });
});

test("a long run reports progress and can be canceled, even while a load holds it", async ({
  open,
  page,
  site,
}) => {
  site.route("/never", () => {});
  const game = await open(canvasGame(), { ...stepped, loadTimeout: 600_000 });
  const request = { command: "editor_step", parameters: { frames: 1e9 }, job: true };
  const { jobId } = (await game.exec(request)).result;
  await expect.poll(async () => (await game.progress()).progress?.current).toBeGreaterThan(10);
  await game.cancelJob(jobId);
  const { frame } = await game.call("editor_step");
  await page.evaluate(`void fetch("/never")`);
  const held = (await game.exec(request)).result.jobId;
  await expect.poll(async () => (await game.job(held)).state).toBe("running");
  await game.cancelJob(held);
  expect(await game.call("capture_game_view")).toMatchObject({ frame });
});

test("Playwright's own clock is refused by name, whichever comes first", async ({ browser }) => {
  const [first, second] = [await browser.newPage(), await browser.newPage()];
  await first.clock.install();
  await expect(attach(first)).rejects.toThrow("page.clock");
  await attach(second);
  await expect(second.clock.install()).rejects.toThrow("page.clock");
  await Promise.all([first.close(), second.close()]);
});

test("a game that waits for something outside the clock is ready on the same frame however late it comes", async ({
  page,
  site,
}) => {
  const game = await attach(page, stepped);
  const url = site.page(
    pixiGame(`app.stop();
      await new Promise((resolve) => { window.connect = resolve; });
      app.start();`).replace(
      "await app.init",
      "PIXI.Ticker.system.autoStart = false; await app.init",
    ),
  );
  await page.goto(url);
  await expect.poll(async () => (await game.status()).frame).toBe(60);
  expect((await game.status()).pending.join()).toContain("first render");
  await page.evaluate("connect()");
  expect(await game.ready()).toMatchObject({ frame: 61 });
});
