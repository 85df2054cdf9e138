import { expect, test } from "./support/differential.ts";
import { canvasGame } from "./support/pages.ts";

/** One line for each property of the window, of its classes and namespaces, and of their prototypes. */
const GLOBALS = `() => {
  const lines = {};
  const shape = (value) => typeof value !== "function" ? "" :
    [value.name, value.length, Reflect.ownKeys(value).length, Function.prototype.toString.call(value)].join();
  const describe = (path, owner) => {
    for (const key of Reflect.ownKeys(owner)) {
      const { value, get, set, ...attributes } = Object.getOwnPropertyDescriptor(owner, key);
      // Hooks that find an engine, and the harness's own state, are on these two but in no listing.
      const isHidden = typeof key === "symbol" || (!attributes.enumerable && (set || key.startsWith("__")));
      if (isHidden && (owner === window || owner === Object.prototype)) continue;
      lines[path + "." + String(key)] = [Object.values(attributes), shape(value), shape(get), shape(set)].join(" ");
    }
  };
  describe("window", window);
  for (const [name, { value, enumerable }] of Object.entries(Object.getOwnPropertyDescriptors(window))) {
    if (enumerable || Object(value) !== value || value === window || name.startsWith("__")) continue;
    describe(name, value);
    if (!value.prototype) continue;
    describe(name + ".prototype", value.prototype);
    lines[name + " makes its instances"] = value.prototype.constructor === value;
  }
  for (const name of ["document", "performance", "navigator", "scheduler", "crypto"]) describe(name, window[name]);
  describe("DateTimeFormat", Intl.DateTimeFormat.prototype);
  // The harness's one name is the way in for a game and for the devtools console.
  delete lines["window.sameframe"];
  // Every copy of zod shares these, which is how the descriptions in a game's schemas reach the catalog.
  for (const name of ["Registry", "Config"]) delete lines["window.__zod_global" + name];
  // A getter here is how the stepped clock notices an awaited import().
  lines["Promise.prototype.constructor"] = Promise.prototype.constructor === Promise;
  return Object.entries(lines).join("\\n");
}`;

const CALLS = {
  "a timer given as text": `async () => {
    setTimeout("var lives = 3; state.self = this === window");
    const unparsed = thrown(() => clearTimeout(setTimeout("(")));
    await sleep(5);
    return [window.lives, state.self, unparsed];
  }`,
  "ids and delays of other types": `async () => {
    const ran = [];
    cancelAnimationFrame(String(requestAnimationFrame(() => ran.push("frame"))));
    cancelAnimationFrame(webkitRequestAnimationFrame(() => ran.push("prefixed frame")) + 0.5);
    clearTimeout(setTimeout(() => ran.push("timer")) + 0.5);
    clearInterval({ valueOf: () => id }, id = setTimeout(() => ran.push("object")));
    for (const delay of [null, -5, NaN, 2 ** 32, Infinity, "30"]) setTimeout(() => ran.push(String(delay)), delay);
    await sleep(30);
    await nextFrame();
    return ran;
  }`,
  "clearing every timer spares idle callbacks": `() => new Promise((resolve) => {
    requestIdleCallback((deadline) => resolve(deadline instanceof IdleDeadline), { timeout: 50 });
    for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id);
  })`,
  "this and arguments of callbacks": `() => Promise.all([setTimeout, requestAnimationFrame].map((ask) =>
    new Promise((resolve) => ask(function () {
      "use strict";
      resolve([String(this), [...arguments].map((value) => typeof value)]);
    }, 0, "extra"))))`,
  "order of timers, promises and frames": `() => new Promise((resolve) => {
    const log = [];
    setTimeout((word) => Promise.resolve().then(() => log.push(word)), 0, "promise");
    setTimeout(() => log.push("second"));
    setTimeout(() => log.push("late"), 20);
    setTimeout(() => {
      nextFrame().then(() => { log.push("awaited frame"); cancelAnimationFrame(doomed); });
      const doomed = requestAnimationFrame(() => log.push("canceled"));
      requestAnimationFrame(() => resolve(log));
    }, 30);
  })`,
  "bad calls": `() => [
    () => setTimeout(), () => ({ setTimeout }).setTimeout(() => {}), () => ({ clearTimeout }).clearTimeout(1),
    () => new setTimeout(() => {}), () => requestAnimationFrame("loop()"), () => cancelAnimationFrame(),
    () => ({ requestAnimationFrame }).requestAnimationFrame(() => {}), () => requestIdleCallback(),
    () => (0, performance.now)(), () => new Date.now(), () => new Math.random(), () => (0, crypto.randomUUID)(),
    () => crypto.getRandomValues(new Float32Array(1)), () => AbortSignal.timeout(-1), () => performance.mark(),
    () => performance.measure("a", "no such mark"), () => performance.measure("a", { detail: 1 }),
    () => Animation.prototype.play.call({}), () => Animation.prototype.pause.call({}),
    () => Event.prototype.timeStamp, () => XMLHttpRequest(), () => new Worker(),
    () => document.body.setPointerCapture(77), () => document.body.addEventListener(Symbol(), () => {}),
    () => new Image().setAttribute("src"), () => context.canvas.getContext(), () => context.canvas.toBlob(),
  ].map(thrown)`,
  "classes and their subclasses": `() => {
    const script = URL.createObjectURL(new Blob(["postMessage(0)"]));
    return [[Date], [XMLHttpRequest], [FileReader], [Audio], [Worker, script], [PerformanceMark, "a"]].map(([Class, ...given]) => {
      class Subclass extends Class {}
      const [plain, derived] = [new Class(...given), new Subclass(...given)];
      return [plain.constructor === Class, derived instanceof Subclass, derived instanceof Class, Reflect.ownKeys(plain)];
    });
  }`,
  dates: `() => {
    const format = new Intl.DateTimeFormat("en", { year: "numeric" });
    return [
      typeof Date(), String(new Date(undefined)), +new Date(null), format.format === format.format, format.format.length,
      +format.format() === new Date().getFullYear(),
      ...[performance.timeOrigin, performance.timing.navigationStart].map((origin) => Math.abs(Date.now() - origin - performance.now()) < 5000),
    ];
  }`,
  "marks and measures": `async () => {
    const timed = (read) => { const before = performance.now(), time = read(); return before - 0.2 <= time && time <= performance.now() + 0.2; };
    const endOf = ({ startTime, duration }) => startTime + duration;
    const marked = [timed(() => performance.mark("start").startTime), timed(() => new PerformanceMark("b").startTime)];
    await sleep(40);
    return [
      ...marked, performance.mark("c", { startTime: 7, detail: "kept" }).toJSON().startTime,
      ...[[], ["start"], [{ start: "start", detail: 1 }], [{}]].map((given) => timed(() => endOf(performance.measure("a", ...given)))),
      performance.measure("a", { start: 2, duration: 3 }).duration, performance.measure("a", undefined, "c").duration,
    ];
  }`,
  "posted tasks and timeout signals": `async () => {
    const log = [];
    const post = (name, options) => scheduler.postTask(() => log.push(name), options).catch((error) => log.push(error.name));
    const canceled = new AbortController();
    const tasks = [post("background", { priority: "background" }), post("plain"), post("urgent", { priority: "user-blocking" }),
      post("delayed", { delay: 40 }), post("canceled", { delay: 1e6, signal: canceled.signal })];
    await Promise.all(tasks.slice(0, -1));
    canceled.abort();
    await Promise.all([...tasks, post("bad", { delay: -1 })]);
    const signal = AbortSignal.timeout(10);
    await new Promise((resolve) => { signal.onabort = resolve; });
    return [log.slice(0, 2), log.toSorted(), String(signal.reason)];
  }`,
  cookies: `async () => {
    const inDays = (days) => Date.now() + days * 864e5;
    document.cookie = "month=1; expires=" + new Date(inDays(30)).toUTCString();
    document.cookie = "local=1; Expires=" + new Date(inDays(30));
    document.cookie = "session=1; expires=" + new Date(0).toISOString();
    document.cookie = "deleted=1; max-age=100";
    document.cookie = "deleted=; expires=" + new Date(inDays(-1)).toUTCString();
    await cookieStore.set({ name: "stored", value: "1", expires: inDays(2) });
    await cookieStore.set("plain", "1");
    const days = (await cookieStore.getAll()).map(({ name, expires }) => [name, expires && Math.round((expires - Date.now()) / 864e5)]);
    return [document.cookie.split("; ").sort(), days.sort()];
  }`,
};

const LOADS = {
  "an image's events": `async () => {
    const log = [];
    for (const src of [context.canvas.toDataURL(), "/missing.png"]) {
      const image = document.body.appendChild(new Image());
      for (const type of ["load", "error"]) document.body.addEventListener(type, (event) => event.target === image && log.push("captured " + type), true);
      image.src = src;
      log.push(await heard(image, ["load", "error"], ["load", "error"]), image.naturalWidth);
      image.remove();
    }
    return log;
  }`,
  "a request's events": `async () => {
    const types = ["readystatechange", "loadstart", "load", "error", "abort", "loadend"];
    const log = [];
    for (const [mode, finish] of [[[], () => {}], [[], (request) => request.abort()], [[0], () => {}], [[undefined], () => {}]]) {
      const request = new XMLHttpRequest();
      const events = heard(request, types, ["loadend"]);
      request.open("GET", "data:,text", ...mode);
      request.send();
      finish(request);
      log.push(request.readyState, await events, request.responseText);
    }
    return log;
  }`,
  "a file reader's events": `() => {
    const reader = new FileReader();
    const events = heard(reader, ["loadstart", "progress", "load", "loadend"], ["loadend"]);
    reader.readAsText(new Blob(["text"]));
    return events;
  }`,
  "a worker's messages": `async () => {
    const worker = new Worker(URL.createObjectURL(new Blob(["onmessage = ({ data, ports }) => postMessage(data, ports)"])));
    worker.postMessage({ a: 1 }, [new MessageChannel().port1]);
    const { data, ports, origin, target, cancelable } = await new Promise((resolve) => { worker.onmessage = resolve; });
    return [data, ports.length, origin, target === worker, cancelable, thrown(() => worker.postMessage(() => {})), worker.terminate()];
  }`,
  "promises of loads": `async () => {
    const font = new FontFace("Late", "url(/font.woff2)");
    const failures = [fetch(), fetch(Symbol()), fetch("/gsap.js", { signal: AbortSignal.abort() }), createImageBitmap(null),
      new Response("{").json(), Blob.prototype.text.call({}), new Image().decode(), cookieStore.set(), cookieStore.set({ name: "a", value: "", expires: Date.now() + 1e6, maxAge: 5 })];
    const reasons = (await Promise.allSettled(failures)).map(({ reason }) => String(reason));
    return [reasons, await font.load() === font, fetch("data:,").constructor === Promise];
  }`,
  "errors that nothing catches": `async () => {
    const log = [];
    addEventListener("error", (event) => { event.preventDefault(); log.push(event.message + " " + (event.filename === location.href)); });
    for (const ask of [setTimeout, requestAnimationFrame]) {
      ask(() => { throw new Error(ask.name); });
      await new Promise((resolve) => ask(resolve));
    }
    return log;
  }`,
};

/** `fade()` starts a new animation. `view` reads what does not depend on the display's timing. */
const PAGE = `<script src="/motion.js"></script><p id="hud">HUD</p>${canvasGame(`
  const fade = (timing = 1e6) => hud.animate({ opacity: [1, 0] }, timing);
  const view = ({ playState, playbackRate, pending, startTime, currentTime }) =>
    [playState, playbackRate, pending, startTime === null, currentTime && Math.round(currentTime / 1e5) + 0];
  /** What it shows at once after each action, and when it is ready. */
  async function after(animation, ...actions) {
    const views = [view(animation)];
    for (const action of actions) {
      await animation.ready;
      await nextFrame();
      views.push(view(animation), thrown(() => action(animation)), view(animation));
    }
    await animation.ready;
    views.push(view(animation));
    animation.cancel();
    return views;
  }
  /** The events that reach the target, up to one of those that end the work. */
  const heard = (target, types, ends) => new Promise((resolve) => {
    const events = [];
    for (const type of types) target.addEventListener(type, (event) => {
      events.push([type, event.constructor.name, event.bubbles, event.loaded, target.readyState].join());
      if (ends.includes(type)) resolve(events);
    });
  });
  const seek = (animation) => { animation.currentTime = 5e5; };`)}`;

const ANIMATIONS = {
  reverse: `() => after(fade(), seek, (a) => a.reverse(), (a) => a.finish(), (a) => a.reverse())`,
  rates: `() => after(fade(), (a) => { a.playbackRate = 2; }, (a) => a.updatePlaybackRate(3),
    (a) => { a.playbackRate = NaN; }, (a) => { a.playbackRate = 0; }, (a) => a.finish())`,
  "finish and replay": `() => after(fade(), (a) => a.finish(), (a) => a.play(), (a) => { a.currentTime = 1e6; })`,
  "an endless one": `() => after(fade({ duration: 1e6, iterations: Infinity }), (a) => a.finish())`,
  "pause and cancel": `async () => {
    const animation = fade();
    await animation.ready;
    seek(animation);
    animation.pause();
    const pending = animation.pending;
    await animation.ready;
    return [pending, await after(animation, (a) => a.play(), (a) => a.cancel(), (a) => a.play())];
  }`,
  "start time": `async () => {
    const animation = fade();
    const start = document.timeline.currentTime - 2e5;
    animation.startTime = start;
    await nextFrame();
    const drift = [animation.startTime - start, document.timeline.currentTime - start - animation.currentTime];
    return [drift.map((ms) => Math.abs(ms) < 1), await after(animation, (a) => { a.startTime = null; })];
  }`,
  "new timing, effect and timeline": `async () => [
    await after(fade(), seek, (a) => a.effect.updateTiming({ duration: 2e5 }), (a) => a.effect.updateTiming({ duration: 1e6 }),
      (a) => a.effect.updateTiming({ duration: -1 }), (a) => { a.effect = null; }),
    Object.assign(fade(), { timeline: new ScrollTimeline() }).playbackRate,
  ]`,
  "one in its delay": `async () => {
    const animation = fade({ duration: 1, delay: 1e6 });
    await nextFrame();
    return [[document, hud].map((owner) => owner.getAnimations().includes(animation)), await after(animation)];
  }`,
  "events and promises": `async () => {
    const log = [];
    for (const end of ["finish", "cancel"]) {
      const animation = fade();
      const sent = new Promise((resolve) => animation.addEventListener(end, resolve));
      animation.finished.then(() => log.push("resolved"), (error) => log.push(error.name));
      animation[end]();
      const { type, currentTime, timelineTime } = await sent;
      log.push(type, currentTime, Math.abs(timelineTime - document.timeline.currentTime) < 5000);
    }
    return log;
  }`,
};

test("a page observes the same with the harness as without it", async ({ differential }) => {
  const seen = await differential({
    html: PAGE,
    probes: {
      globals: GLOBALS,
      ...CALLS,
      ...LOADS,
      ...ANIMATIONS,
    },
  });
  expect(String(seen.globals).split("\n").length).toBeGreaterThan(10_000);
  expect(seen["bad calls"]).not.toContain("nothing");
  expect(seen).toMatchObject({
    "a timer given as text": [3, true, "nothing"],
    "marks and measures": [true, true, 7, true, true, true, true, 3, 7],
    cookies: [["local=1", "month=1", "plain=1", "session=1", "stored=1"], expect.anything()],
  });
});

test("animations, delayed tasks and cookies end on the frames that game time gives", async ({
  open,
  page,
}) => {
  const game = await open(
    `<style>@keyframes fade { to { opacity: 0 } }
      #css.on { animation: fade 500ms 240ms 2; color: red; transition: color 250ms }</style>
    <p id="css">CSS</p><p id="eased">Motion</p>${PAGE}<script>
      state.frames = {};
      const note = (name) => () => { state.frames[name] ??= Math.round(performance.now() * 0.06) - 10; };
      for (const type of ["AnimationStart", "AnimationIteration", "TransitionEnd"])
        css.addEventListener("webkit" + type, note(type));
      css.onwebkitanimationend = note("AnimationEnd");
      const ends = (name, animation, change) => { animation.finished.then(note(name)); change?.(animation); };
      let frame = 0;
      onFrame(() => {
        if (frame > 10) for (const name of ["dated", "aged", "stored"]) if (!document.cookie.includes(name)) note(name)();
        if (++frame === 40) state.opacity = +getComputedStyle(eased).opacity;
        if (frame !== 10) return;
        css.className = "on";
        Motion.animate(eased, { opacity: [1, 0] }, { duration: 1, ease: "linear" }).then(note("motion"));
        ends("reversed", fade(1000), (a) => setTimeout(() => a.reverse(), 255));
        ends("doubled", fade(1000), (a) => { a.playbackRate = 2; });
        ends("halved", fade(500), (a) => a.updatePlaybackRate(0.5));
        ends("backdated", fade(1000), (a) => { a.startTime = performance.now() - 750; });
        ends("delayed", fade({ duration: 100, delay: 400 }));
        ends("targetless", new Animation(new KeyframeEffect(null, null, 200)), (a) => a.play());
        ends("own timeline", hud.animate(null, { duration: 300, timeline: new DocumentTimeline({ originTime: 50 }) }));
        const extended = fade(100);
        setTimeout(() => { extended.effect.updateTiming({ duration: 1000 }); ends("extended", extended); }, 505);
        fade().ready.then(note("ready"));
        AbortSignal.timeout(1000).onabort = note("signal");
        scheduler.postTask(note("task"), { delay: 1500 });
        scheduler.postTask(note("background"), { priority: "background" });
        performance.mark("start");
        setTimeout(() => { state.measured = Math.round(performance.measure("run", "start").duration); }, 700);
        document.cookie = "dated=1; expires=" + new Date(Date.now() + 2000).toUTCString();
        document.cookie = "aged=1; max-age=1";
        cookieStore.set({ name: "stored", value: "1", expires: Date.now() + 1500 });
      });
    </script>`,
    { clock: "stepped" },
  );
  await game.call("editor_step", { frames: 130 });
  expect(await page.evaluate("state")).toEqual({
    opacity: expect.closeTo(0.5, 3),
    measured: 700,
    frames: {
      ...{ AnimationStart: 15, AnimationIteration: 45, AnimationEnd: 75, TransitionEnd: 15 },
      ...{ motion: 60, reversed: 30, doubled: 30, halved: 60, backdated: 15, delayed: 30 },
      ...{ targetless: 12, "own timeline": 18, ready: 0, signal: 60, task: 90, background: 1 },
      ...{ extended: 60, dated: 110, aged: 60, stored: 90 },
    },
  });

  await page.evaluate(
    `document.cookie = "saved=1; expires=" + new Date(Date.now() + 36e5).toUTCString()`,
  );
  await game.goto(page.url());
  const saved = (await page.context().cookies()).find(({ name }) => name === "saved");
  expect((saved.expires - Date.now() / 1000) / 3600, "hours left after a reload").toBeCloseTo(1, 1);
});
