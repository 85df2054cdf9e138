import { expect as expectGame } from "sameframe/playwright";
import { expect, test } from "./support/differential.ts";
import { serveFile, wav } from "./support/media.ts";
import { canvasGame } from "./support/pages.ts";
import { idle } from "./support/test.ts";

test.beforeEach(({ site }) => {
  serveFile(site, "/sound/song.wav", wav(3));
  serveFile(site, "/sound/coin-Bx7k2Qa9.wav", wav(0.5), { ranges: true });
  serveFile(site, "/sound/boom.wav", wav(0.25));
});

/** `plan` maps frames to what the game does on them. `note(name)` gives a listener that notes its frame. */
const soundGame = (plan, setup = "") =>
  canvasGame(`
    let frame = 0;
    state.heard = {};
    const note = (name) => () => { state.heard[name] ??= frame; };
    const audio = new AudioContext();
    const buffers = {};
    const load = async (name, url, copy = (bytes) => bytes) => {
      buffers[name] = await audio.decodeAudioData(copy(await (await fetch(url)).arrayBuffer()));
    };
    const source = (name, options, to = audio.destination) => {
      const node = new AudioBufferSourceNode(audio, { buffer: buffers.song, ...options });
      node.connect(to);
      node.onended = note(name);
      return node;
    };
    ${setup}
    const plan = { ${plan} };
    onFrame(() => plan[++frame]?.());`);

const stepTo = async (game, frame) =>
  game.call("editor_step", { frames: frame - (await game.status()).frame });

test("Web Audio follows the stepped frame, and its sounds are listed by URL", async ({
  open,
  site,
}) => {
  const game = await open(
    soundGame(
      `10() {
        const now = (state.began = audio.currentTime);
        source("whole").start();
        source("offset").start(0, 2);
        source("duration").start(0, 1, 0.5);
        source("delayed", { buffer: buffers.boom }).start(now + 1);
        source("fast", { playbackRate: 2 }).start();
        source("detuned", { detune: 2400 }).start();
        for (const [name, options] of [["stopped", { loop: true }], ["unlooped", { loop: true, loopEnd: 0.5 }], ["hastened"]])
          (state[name] = source(name, options)).start();
        state.stopped.stop(now + 3.25);
        const never = source("canceled", { buffer: buffers.coin });
        never.start(now + 2);
        never.stop(now + 1);
        state.fade = new GainNode(audio).gain.setValueAtTime(1, now).linearRampToValueAtTime(0, now + 2);
        other.createOscillator().start(5);
      },
      20() { other.suspend().then(note("suspended")); },
      55() { state.unlooped.loop = false; },
      70() { state.hastened.playbackRate.value = 4; },
      80() { other.resume(); },
      100() {
        const gain = new GainNode(audio);
        gain.gain.setValueAtTime(0.25, audio.currentTime);
        gain.connect(audio.destination);
        source("coin", { buffer: buffers.coin }, gain).start();
      },
      240() { const beep = audio.createOscillator(); beep.connect(audio.destination); beep.start(); }`,
      `const other = new AudioContext();
      state.read = () => [audio.state, audio.currentTime - state.began, state.fade.value, other.state, audio.currentTime - other.currentTime];
      load("song", "/sound/song.wav");
      load("boom", "/sound/boom.wav", (bytes) => bytes.slice(0));
      const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
      request.open("GET", "/sound/coin-Bx7k2Qa9.wav?v=2");
      request.onload = () => audio.decodeAudioData(request.response, (buffer) => { buffers.coin = buffer; });
      request.send();`,
    ),
    { clock: "stepped" },
  );
  const near = (value) => expect.closeTo(value, 5);
  await stepTo(game, 40);
  expect(await game.page.evaluate("state.read()")).toEqual([
    "running",
    near(0.5),
    0.75,
    "suspended",
    near(1 / 3),
  ]);
  await expectGame(game).not.toHavePlayed("coin");
  expect(await game.waitFor({ sound: "coin.wav" })).toMatchObject({ frame: 100, value: 100 });
  await expectGame(game).toHavePlayed("/sound/Song.wav");
  await expectGame(game).not.toHavePlayed("song", { since: 10 });
  const missed = await game.call("wait_for", { condition: { sound: "oin" }, timeout_frames: 1 });
  expect(missed.note).toContain("These have played: song, boom, coin.");

  await stepTo(game, 240);
  // An end comes before its frame's callbacks, when the game has counted one frame less.
  const endsAfter = (seconds) => 9 + seconds * 60;
  expect(await game.page.evaluate("state.heard")).toEqual({
    whole: endsAfter(3),
    offset: endsAfter(1),
    duration: endsAfter(0.5),
    delayed: endsAfter(1.25),
    fast: endsAfter(1.5),
    detuned: endsAfter(0.75),
    stopped: endsAfter(3.25),
    unlooped: endsAfter(3.5),
    hastened: endsAfter(1.5),
    canceled: endsAfter(1),
    coin: endsAfter(2),
    suspended: 20,
  });
  expect((await game.call("get_sounds", { since: 10 })).sounds).toEqual([
    { name: `${site.origin}/sound/boom.wav`, frame: 70, volume: 1 },
    { name: `${site.origin}/sound/coin-Bx7k2Qa9.wav?v=2`, frame: 100, volume: 0.25 },
    { name: null, frame: 240, volume: 1 },
  ]);
  // The sound with no name could be a jump, but not the coin, whose file is known.
  await expect(expectGame(game).not.toHavePlayed("jump")).rejects.toThrow("cannot be told");
  await expect(game.waitFor({ sound: "jump" }, { timeout_frames: 2 })).rejects.toMatchObject({
    errorCode: "unsupported",
  });
  await expectGame(game).not.toHavePlayed("coin", { since: 100 });
  expect((await game.status()).uncontrolled).toBeUndefined();
});

test("audio elements follow the stepped frame, and one that fails is named", async ({
  open,
  site,
}) => {
  const game = await open(
    soundGame(
      `10() {
        (state.song = play("whole", "song")).play().then(note("promise"));
        play("fast", "song", { playbackRate: 2 }).play();
        play("late", "song", { currentTime: 2.5 }).play();
        play("lazy", "boom", { preload: "none" }).play();
        (state.looped = play("looped", "boom", { loop: true })).play();
        (state.paused = play("paused", "song")).play();
        Object.assign(coin.cloneNode(), { volume: 0.5, onended: note("clone") }).play();
        document.body.insertAdjacentHTML("beforeend", '<p><audio autoplay><source src="/none"><source src="/sound/boom.wav"></audio>');
        document.querySelector("audio").onended = note("autoplay");
      },
      20() { Object.assign(pooled, { onended: note("pooled") }).play(); },
      40() { state.paused.pause(); },
      45() { state.looped.loop = false; },
      70() { state.paused.currentTime = 2; state.paused.play(); },
      100() { coin.play(); },
      105() { coin.currentTime = 0; coin.play(); },
      106() { coin.play(); },
      200() { play("missing", "missing").play().catch((error) => note(error.name)()); }`,
      `const coin = new Audio("/sound/coin-Bx7k2Qa9.wav");
      const pooled = new Audio("/sound/boom.wav").cloneNode();
      const play = (name, file, { preload = "auto", ...members } = {}) =>
        Object.assign(new Audio(), { preload, src: "/sound/" + file + ".wav", onended: note(name) }, members);`,
    ),
    { clock: "stepped" },
  );
  await stepTo(game, 142);
  expect(await game.page.evaluate("[state.song.currentTime, state.song.paused]")).toEqual([
    2.2,
    false,
  ]);
  await stepTo(game, 200);
  const endsAfter = (seconds) => 9 + seconds * 60;
  expect(await game.page.evaluate("state.heard")).toEqual({
    promise: 10,
    whole: endsAfter(3),
    fast: endsAfter(1.5),
    late: endsAfter(0.5),
    lazy: endsAfter(0.25),
    looped: endsAfter(0.75),
    paused: endsAfter(2),
    clone: endsAfter(0.5),
    pooled: endsAfter(0.25) + 10,
    autoplay: endsAfter(0.25),
    NotSupportedError: 200,
  });
  const { sounds } = await game.call("get_sounds");
  const coins = sounds.filter(({ name }) => name?.includes("coin"));
  expect(coins.map(({ frame, volume }) => [frame, volume])).toEqual([
    [11, 0.5],
    [100, 1],
    [105, 1],
  ]);
  expect(await game.status()).toMatchObject({
    clockWarnings: [`The <audio> ${site.origin}/sound/missing.wav failed to load.`],
  });
  expect((await game.status()).uncontrolled).toBeUndefined();
});

test("an audio file that never comes or never ends is named", async ({ open, site }) => {
  site.route("/sound/silent.wav", () => {});
  site.route("/sound/radio.wav", (_, response) => {
    const endless = wav(60);
    for (const at of [4, 40]) endless.writeUInt32LE(0xffff_ffff, at);
    response.write(endless);
  });
  const game = await open(
    soundGame(
      `2() { for (const file of ["silent", "radio"]) new Audio("/sound/" + file + ".wav").play(); }`,
    ),
    { clock: "stepped", loadTimeout: 500 },
  );
  await stepTo(game, 10);
  const named = JSON.stringify((await game.status()).uncontrolled);
  for (const file of ["silent.wav", "radio.wav"]) expect(named).toContain(file);
});

test("in real time a pause holds sound unseen by the game, and sounds are listed", async ({
  open,
  site,
}) => {
  // An element that came to its loop would send events of its own.
  serveFile(site, "/sound/long/song.wav", wav(180));
  const game = await open(
    soundGame(
      "",
      `load("song", "/sound/song.wav");
      const song = Object.assign(new Audio("/sound/long/song.wav"), { loop: true, playbackRate: 1.5 });
      state.events = [];
      onclick = () => { audio.resume(); song.play(); source("song", { loop: true }).start(); };
      state.listen = () => {
        for (const type of ["pause", "play", "ratechange", "waiting"]) song.addEventListener(type, () => state.events.push(type));
        audio.onstatechange = () => state.events.push(audio.state);
      };
      state.times = () => [song.currentTime, audio.currentTime];
      state.seen = () => [song.paused, song.playbackRate, audio.state, state.events];
      state.isLoaded = () => buffers.song !== undefined;`,
    ),
  );
  await game.waitFor({ expression: "state.isLoaded()" });
  await game.page.mouse.click(5, 5);
  await game.waitFor({ expression: "state.times().every((time) => time > 0.05)" });
  await game.page.evaluate("state.listen()");
  await game.call("editor_pause");
  const isStill = async () => {
    const before = await game.page.evaluate("state.times().join()");
    await idle(game, 0.15);
    return before === (await game.page.evaluate("state.times().join()"));
  };
  await expect.poll(isStill).toBe(true);
  expect(await game.page.evaluate("state.seen()")).toEqual([false, 1.5, "running", []]);
  const held = await game.page.evaluate("state.times()");
  await game.call("editor_play");
  await game.waitFor({ expression: `state.times().every((time, at) => time !== [${held}][at])` });
  expect(await game.page.evaluate("state.seen()")).toEqual([false, 1.5, "running", []]);
  const song = { name: expect.stringContaining("/song.wav"), volume: 1 };
  expect((await game.call("get_sounds")).sounds).toMatchObject([song, song]);
});

test("a game gets the browser's own events and errors from sound", async ({ differential }) => {
  const seen = await differential({
    probes: {
      element: `async () => {
        const coin = new Audio("/sound/coin-Bx7k2Qa9.wav");
        const log = [];
        const next = (type) => new Promise((resolve) => coin.addEventListener(type, resolve, { once: true }));
        for (const type of "loadstart loadedmetadata loadeddata play playing pause seeking seeked ended emptied ratechange volumechange".split(" "))
          coin.addEventListener(type, () => log.push([type, coin.paused, coin.ended].join()));
        await next("canplaythrough");
        await coin.play();
        coin.pause();
        await next("pause");
        coin.currentTime = 0.4;
        log.push(coin.seeking, coin.currentTime);
        await next("seeked");
        Object.assign(coin, { volume: 0.5, playbackRate: 2 }).play();
        await next("ended");
        log.push(coin.currentTime, thrown(() => { coin.currentTime = NaN; }));
        const early = new Audio("/sound/boom.wav");
        const playing = early.play();
        early.pause();
        return [log, await playing.catch((error) => error.name)];
      }`,
      "canplay after a seek": `async () => {
        const coin = new Audio("/sound/coin-Bx7k2Qa9.wav");
        await new Promise((resolve) => (coin.oncanplaythrough = resolve));
        coin.currentTime = 0.2;
        await new Promise((resolve) => (coin.oncanplay = resolve));
        return coin.currentTime;
      }`,
      "sources that all fail": `async () => {
        const [song, log] = [new Audio(), []];
        const source = Object.assign(document.createElement("source"), { src: "data:audio/mp4,none" });
        song.append(source);
        song.play().catch(({ name }) => log.push(name));
        await new Promise((resolve) => (source.onerror = resolve));
        song.play().catch(({ name }) => log.push(name));
        song.pause();
        await new Promise((resolve) => (song.onpause = resolve));
        await fetch("/sound/boom.wav");
        return log;
      }`,
      nodes: `() => {
        const audio = new AudioContext();
        const [node, beep] = [audio.createBufferSource(), audio.createOscillator()];
        return [
          () => node.stop(), () => node.start(-1), () => node.start(0, NaN), () => node.start(), () => node.start(),
          () => node.stop(-1), () => beep.start(), () => beep.start(),
          () => beep.frequency.exponentialRampToValueAtTime(0, 1),
        ].map(thrown);
      }`,
    },
  });
  expect(seen.element).toEqual([expect.arrayContaining(["ended,true,true"]), "AbortError"]);
});
