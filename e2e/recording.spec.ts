import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { entriesOf } from "sameframe/client";
import { attach } from "sameframe/playwright";
import { WebSocketServer } from "ws";
import { counterGame } from "./support/counter-game.ts";
import { canvasGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const stepped = { clock: "stepped" } as const;
const stateOf = (game) => game.page.evaluate(() => JSON.stringify(window.state));

const savesGame = counterGame(`
  const asked = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const opening = indexedDB.open("saves", 2);
  opening.onupgradeneeded = () => opening.result.createObjectStore("slots").createIndex("by", "level");
  sameframe.holdReady((async () => {
    const database = await asked(opening);
    const slots = (mode) => database.transaction("slots", mode).objectStore("slots");
    const old = (await asked(slots().get("a"))) ?? { level: 0 };
    state.saved = [database.name, old.level, old.when, old.seen?.size, old.map?.[1], await old.note?.text()];
    state.cookie = document.cookie;
    state.visits = sessionStorage.visits = Number(sessionStorage.visits ?? 0) + 1;
    const level = old.level + 1;
    addEventListener("keydown", () => {
      const extras = { when: new Date(), seen: new Set([1, 2]), map: Uint8Array.of(1, level), note: new Blob(["hi"]) };
      slots("readwrite").put({ level, ...extras }, "a");
      document.cookie = "level=" + level;
    });
  })());`);

test("a replay starts with the recorded storage, and leaves the browser's own alone", async ({
  open,
  page,
}) => {
  const game = await open(savesGame, stepped);
  const url = page.url();
  const playOnce = async () => {
    await game.press("Space");
    await game.step(5);
    await page.goto("about:blank");
    await game.goto(url);
  };
  await playOnce();
  await page.context().clearCookies();
  await page.goto("about:blank");
  await game.goto(url);
  await game.press("Space");
  await game.step(5);
  await game.reload();
  const [recording, state] = [await game.recording(), await stateOf(game)];
  expect(JSON.parse(state).saved).toEqual(["saves", 2, expect.any(String), 2, 2, "hi"]);
  await playOnce();

  await game.replay(recording);
  expect(await stateOf(game)).toBe(state);
  await game.seek(1, { load: 0 });
  expect(await game.value("state")).toMatchObject({ cookie: "", loads: 3, visits: 3 });
  expect(await game.value("state.saved[1]")).toBe(1);

  await page.goto("about:blank");
  await game.goto(url);
  expect(await game.value("state")).toMatchObject({ cookie: "level=3", loads: 6 });
  expect(await game.value("state.saved[1]")).toBe(3);
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([{ name: "saves", version: 2 }]);
});

test("a game's iframes and workers leave the browser's storage alone in a replay", async ({
  open,
  site,
  page,
}) => {
  const count = `async function count() {
    const root = await navigator.storage.getDirectory();
    const files = (await Array.fromAsync(root.keys())).filter((name) => name.startsWith("save"));
    await root.getFileHandle("save" + files.length, { create: true });
    const version = ((await indexedDB.databases())[0]?.version ?? 0) + 1;
    await new Promise((done) => (indexedDB.open("saves", version).onsuccess = done));
    return [files.length + 1, version];
  }`;
  const inner = site.page(`<script>
    parent.state.frame = localStorage.inner = Number(localStorage.inner ?? 0) + 1;
    parent.done();</script>`);
  const game = await open(
    `${canvasGame(`sameframe.holdReady(new Promise((done) => (window.done = done)));
    sameframe.holdReady(new Promise((done) => {
      const worker = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(count)}, ";count().then(postMessage)"])));
      worker.onmessage = ({ data }) => done((state.worker = data));
    }));`)}<iframe src="${inner}" width="9" height="9"></iframe>`,
    stepped,
  );
  const [url, first] = [page.url(), { frame: 1, worker: [1, 1] }];
  expect(await game.value("state")).toEqual(first);
  await game.replay(await game.recording());
  expect(await game.value("state")).toEqual(first);
  expect((await game.status()).uncontrolled, "no load was given up").toBeUndefined();
  await page.goto("about:blank");
  await game.goto(url);
  expect(await game.value("state")).toEqual({ frame: 2, worker: [2, 2] });
});

const SAVER = `
  const asked = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const opening = indexedDB.open("saves");
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("slots");
    opening.result.createObjectStore("log", { keyPath: "id", autoIncrement: true });
  };
  const opened = asked(opening);
  async function act(key) {
    const transaction = (await opened).transaction(["slots", "log"], "readwrite");
    const [slots, log] = ["slots", "log"].map((name) => transaction.objectStore(name));
    if (key === "x") (await asked(slots.openCursor())).delete();
    else if (key) slots.put(key, key), log.add({ key });
    if (key === "z") return transaction.abort();
    const all = [await asked(slots.getAll()), (await asked(log.getAll())).map(({ id, key }) => id + key)];
    await new Promise((done) => (transaction.oncomplete = done));
    return all.join(" ");
  }`;

for (const where of ["page", "worker"]) {
  test(`what a ${where} saves in IndexedDB is rewound, and is kept when play goes on`, async ({
    open,
    page,
  }) => {
    const source = JSON.stringify(
      `${SAVER}; onmessage = ({ data }) => act(data).then(postMessage)`,
    );
    const start = {
      page: `${SAVER}; const send = (key) => act(key).then((all) => (state.all = all));`,
      worker: `const worker = new Worker(URL.createObjectURL(new Blob([${source}])));
        worker.onmessage = ({ data }) => (state.all = data);
        const send = (key) => worker.postMessage(key);`,
    }[where];
    const game = await open(
      canvasGame(`${start}; send(); addEventListener("keydown", ({ key }) => send(key));`),
      stepped,
    );
    const url = page.url();
    const newRun = async () => {
      await page.goto("about:blank");
      await game.goto(url);
    };
    await game.press("a");
    await newRun();
    const { endFrame } = await game.press("b");
    await game.press("c");
    await game.seek(endFrame);
    expect(await game.value("state.all")).toBe("a,b 1a,2b");

    // The first record is deleted, and the last save is aborted.
    for (const key of "dxz") await game.press(key);
    expect((await game.status()).run.warnings ?? []).toEqual([]);
    await newRun();
    expect(await game.value("state.all")).toBe("b,c,d 1a,2b,3d");
  });
}

for (const [what, script] of Object.entries({
  "the private file system": "navigator.storage.getDirectory()",
  'the database "saves"': `indexedDB.open("saves");
    const iframe = document.body.appendChild(document.createElement("iframe"));
    queueMicrotask(() => iframe.contentWindow.indexedDB.open("saves"));`,
})) {
  test(`a person cannot play on from a rewind with a copy of ${what}`, async ({ open }) => {
    const game = await open(canvasGame(`${script}; onFrame(() => {})`), { clock: "paced" });
    await game.step(20);
    const { frame: end } = await game.step();
    await game.seek(end - 5);
    await game.call("editor_play");
    await expect.poll(async () => (await game.call("editor_status")).playMode).toBe("paused");
    expect((await game.status()).frame).toBe(end + 1);
    await expect(game.call("editor_play")).rejects.toThrow(`a copy of ${what}`);
    expect(await game.step()).toMatchObject({ frame: end + 2 });
  });
}

test("a replay has the recorded pixel ratio, locale and time zone", async ({
  browser,
  page,
  site,
}) => {
  const url = site.page(
    canvasGame(`
      const dates = [new Date(), new Date(2025, 2, 30, 2, 30), new Date(2025, 9, 26, 2, 30), new Date("2025-07-01T08:00"), new Date("2025-07-01")];
      const moved = new Date();
      moved.setMonth(6, 4);
      state.seen = [devicePixelRatio, navigator.language, (1234.5).toLocaleString(), new Intl.NumberFormat().format(1e6),
        Intl.DateTimeFormat().resolvedOptions().timeZone, Date.parse("Jan 5 2024 10:00"), Date(),
        ...[...dates, moved].map((date) => [+date, date.getHours(), date.getDay(), date.getTimezoneOffset(), String(date), date.toLocaleString()])];`),
  );
  const abroad = await browser.newPage({
    deviceScaleFactor: 2,
    locale: "de-DE",
    timezoneId: "Europe/Berlin",
  });
  const first = await attach(abroad, stepped);
  await first.goto(url);
  // Only the zone's name in brackets is in the browser's language.
  const seen = async (game) => (await stateOf(game)).replace(/\(.*?\)/g, "");
  const game = await attach(page, stepped);
  await game.replay(await first.recording());
  expect(await seen(game)).toBe(await seen(first));
  expect(await game.recording()).toEqual(await first.recording());
  await abroad.close();
});

test("socket messages come back on their frames with no server, and without their tokens", async ({
  open,
}) => {
  const token = "k7Qe91xLm20ZpAb4";
  const server = createServer((_, response) => {
    response.writeHead(200, {
      "content-type": "text/event-stream",
      "access-control-allow-origin": "*",
    });
    response.write("event: news\nid: 4\ndata: rain\n\n");
  });
  new WebSocketServer({ server }).on("connection", (socket) => {
    socket.send(JSON.stringify({ accessToken: token }));
    socket.on("message", (data) =>
      socket.send(`${data}` === "3" ? Buffer.of(1, 2, 3) : `${data}!`),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const game = await open(
    canvasGame(`
      let frame = 0, sent = 0;
      state.heard = [];
      const socket = new (class extends WebSocket {})("ws://${address}");
      sameframe.holdReady(new Promise((resolve) => (socket.onopen = resolve)));
      socket.onmessage = async ({ data }) => {
        const at = frame;
        state.heard.push([at, socket.readyState, data.size ?? data.length, Math.random()]);
      };
      new EventSource("http://${address}").addEventListener("news", ({ data, lastEventId }) => (state.news = [frame, data, lastEventId]));
      // One at a time, since time is sure to wait only for one answer.
      onFrame(() => ++frame % 7 === 0 && sent < 5 && state.heard.length > sent && socket.send(++sent));`),
    stepped,
  );
  await game.waitFor({ expression: "state.heard.length === 6 && state.news" });
  await game.step(60);
  const [recording, state] = [await game.recording(), await stateOf(game)];
  server.closeAllConnections();
  server.close();
  expect(JSON.stringify(recording)).not.toContain(token);
  await game.replay(recording);
  expect(await stateOf(game)).toBe(state);
});

test("a recording holds no password, token or cookie, though a seek still has them", async ({
  page,
  site,
}) => {
  const url = site.page(
    `<input type="password">${counterGame(`
      const field = document.querySelector("input");
      addEventListener("keydown", ({ code }) => code === "Enter" && (state.sent = localStorage.last = field.value));`)}`,
  );
  const game = await attach(page, stepped);
  await game.goto(url);
  await page.evaluate(() => {
    localStorage.profile = JSON.stringify({ tokens: "12", refresh_token: "r3fr3sh-Abcdefgh" });
    localStorage.t = "0paque-by-fetch";
    localStorage.u = "0paque-by-request";
    // biome-ignore lint/suspicious/noDocumentCookie: as a game would
    document.cookie = "sid=c00kieValue";
  });
  await game.goto(`${url}?level=4&api_key=AK1234567890`);
  await page.evaluate(() => {
    fetch(location.pathname, { headers: { Authorization: `Token ${localStorage.t}` } });
    const request = new XMLHttpRequest();
    request.open("GET", location.pathname);
    request.setRequestHeader("X-Api-Key", localStorage.u);
  });
  await game.call("eval", { code: 'document.querySelector("input").focus()' });
  await game.press("Qzv7", { action: "type" });
  await game.press("Enter");
  const { frame } = await game.step(5);
  await game.seek(frame - 1);
  expect(await game.value("state.sent")).toBe("Qzv7");
  await game.reload();

  const recording = await game.recording();
  expect(JSON.stringify(recording)).not.toContain("0paque");
  expect(JSON.stringify(recording)).not.toMatch(/Qzv7|Key[QZV]|Digit7|"Q"|r3fr3sh|AK123|c00kie/);
  expect(recording.url).toContain("level=4");
  expect(JSON.parse(recording.storage.local.profile).tokens).toBe("12");
  const { warnings } = await game.replay(recording, { load: 0, eval: true });
  expect(await game.value("state.sent")).toBe("xxxx");
  expect(warnings).toContain("Not in the recording: What was typed into a password field.");
});

test("opening a recording runs none of its code and goes to no other site, unless asked", async ({
  open,
}) => {
  const game = await open(counterGame(), stepped);
  await game.call("eval", { code: "state.ran = true" });
  await game.step(2);
  const recording = await game.recording();
  const { pageId } = await game.status();
  await expect(game.replay(recording)).rejects.toThrow("loads[0].entries[0]");
  await expect(
    game.replay({ ...recording, url: "https://game.invalid/" }, { eval: true }),
  ).rejects.toMatchObject({ errorCode: "other_site" });
  expect((await game.status()).pageId).toBe(pageId);
  await game.replay(recording, { eval: false });
  expect(await game.value("state")).not.toHaveProperty("ran");
  await game.replay(recording, { eval: true });
  expect(await game.value("state.ran")).toBe(true);
});

test("a hang, a dead renderer and a closed page do not lose the recording", async ({
  browser,
  site,
}) => {
  const url = site.page(
    counterGame(`addEventListener("keydown", ({ code }) => { while (code === "KeyH"); })`),
  );
  const keysOf = async (game) =>
    entriesOf(await game.recording()).flatMap(({ input }) => input?.key ?? []);
  const start = async () => {
    const game = await attach(await browser.newPage(), stepped);
    await game.goto(url);
    await game.press("KeyD", { frames: 5 });
    return game;
  };

  const hung = await start();
  void hung.exec("simulate_key", { key: "KeyH" });
  await expect.poll(async () => (await hung.status()).status).toBe("stalled");
  expect(await keysOf(hung)).toEqual(["KeyD", "KeyD", "KeyH"]);
  await hung.seek(4);
  expect(await hung.value("state.x")).toBe(3);
  await hung.page.close();

  const closed = await start();
  await closed.page.close();
  expect(await keysOf(closed)).toEqual(["KeyD", "KeyD"]);

  const crashed = await start();
  const session = await crashed.page.context().newCDPSession(crashed.page);
  session.send("Page.crash").catch(() => {});
  await crashed.page.waitForEvent("crash");
  expect(await keysOf(crashed)).toEqual(["KeyD", "KeyD"]);
  await crashed.page.close();
});

test("a save that a test has set up is in its recording", async ({ page, site, browser }) => {
  const game = await attach(page, stepped);
  await page.addInitScript(`localStorage.early = "yes"`);
  await game.goto(site.page(canvasGame("Object.assign(state, localStorage)")));
  await page.evaluate(`localStorage.late = "too"`);
  await game.reload();
  const other = await attach(await browser.newPage(), stepped);
  await other.replay(await game.recording(), { load: 0 });
  expect(await other.value("state")).toEqual({ early: "yes" });
  await other.seek(1, { load: 1 });
  expect(await other.value("state")).toEqual({ early: "yes", late: "too" });
  await other.page.close();
});

test("a password stays out of a recording though its field was shown before it had the focus", async ({
  open,
}) => {
  const game = await open(
    `${canvasGame()}<input id="secret" type="password"><button onclick="secret.type = 'text'">Show</button>`,
    { clock: "stepped" },
  );
  await game.getByText("Show").click();
  await game.locator({ selector: "#secret" }).click();
  await game.press("q");
  expect(await game.page.inputValue("#secret")).toBe("q");
  const keys = (await game.recording()).loads[0].entries.flatMap(({ input }) => input?.key ?? []);
  expect(keys).toEqual(["KeyX", "KeyX"]);
});
