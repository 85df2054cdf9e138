import { canvasGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

/** `plan` maps frame numbers to what the game does on them. */
const plannedGame = (plan) =>
  canvasGame(`const inline = (code) => new Worker(URL.createObjectURL(new Blob([code])));
    const plan = { ${plan} };
    let frame = 0;
    onFrame(() => plan[++frame]?.());`);

const use = (source, frame, detail) => ({ source, frame, detail: expect.stringContaining(detail) });

test("the status lists the first use of each thing that the stepped clock does not control", async ({
  open,
  site,
}) => {
  site.route("/uncontrolled/worker.js", (_, response) =>
    response.writeHead(200, { "content-type": "text/javascript" }).end(),
  );
  const game = await open(
    plannedGame(`
      2() { new WebSocket("ws://" + location.host, "vite-hmr"); },
      3() { inline("onmessage = ({ data }) => postMessage(Math.random())").postMessage(1); },
      4() { new OfflineAudioContext(1, 1, 8000).createOscillator().start(); },
      5() { new AudioContext().createOscillator().start(); new Audio("data:,").play().catch(() => {}); },
      11() { new WebSocket("ws://" + location.host + "/match?token=secret"); },
      12() { new EventSource("/news").close(); },
      13() { new AudioContext().createAnalyser().getByteFrequencyData(new Uint8Array(8)); },
      14() { Object.assign(document.createElement("video"), { muted: true, srcObject: context.canvas.captureStream() }).play().catch(() => {}); },
      15() { inline("").postMessage(1, [new MessageChannel().port1]); },`),
    { clock: "stepped" },
  );
  const listAfter = async (frames) => {
    await game.call("editor_step", { frames });
    return (await game.status()).uncontrolled;
  };
  expect(await listAfter(9)).toBeUndefined();
  const list = await listAfter(10);
  expect(list).toEqual([
    use("socket", 11, "/match"),
    use("audio", 13, "AnalyserNode"),
    use("video", 14, "a stream"),
    use("worker", 15, "MessagePort"),
  ]);
  expect(JSON.stringify(list)).not.toContain("secret");

  await game.goto(
    site.page(
      plannedGame(`
        2() { new EventSource("/news").close(); },
        3() { new AudioContext().createScriptProcessor(); },
        4() { new SharedWorker("/uncontrolled/worker.js"); },
        5() { new BroadcastChannel("tabs"); },`),
    ),
  );
  expect(await listAfter(5)).toEqual([
    use("socket", 2, "EventSource"),
    use("audio", 3, "ScriptProcessorNode"),
    use("worker", 4, "/worker.js"),
    use("channel", 5, "tabs"),
  ]);

  await game.goto(
    site.page(
      plannedGame(`
        2() { navigator.serviceWorker.register("/uncontrolled/none.js").catch(() => {}); },
        3() { speechSynthesis.speak(new SpeechSynthesisUtterance("")); },
        4() { Promise.all([navigator.storage.estimate(), navigator.permissions.query({ name: "geolocation" }), navigator.gpu?.requestAdapter()]).then(() => { state.answered = frame; }); },`),
    ),
  );
  expect(await listAfter(5)).toEqual([
    use("worker", 2, "service worker"),
    use("audio", 3, "speech"),
  ]);
  expect(await game.page.evaluate("state.answered")).toBe(4);
});

test("a file or a key lands on the frame that asked, and locks, codecs and SVG animations are listed", async ({
  open,
}) => {
  const game = await open(
    `${plannedGame(`
      async 2() {
        const file = await (await navigator.storage.getDirectory()).getFileHandle("save", { create: true });
        const stream = await file.createWritable();
        await stream.write("level 3");
        await stream.close();
        const text = await (await file.getFile()).text();
        await crypto.subtle.generateKey({ name: "ECDH", namedCurve: "P-521" }, true, ["deriveKey"]);
        state.saved = [text, frame];
      },
      3() { navigator.locks.request("save", () => {}); },
      4() { new AudioDecoder({ output() {}, error() {} }); },`)}
    <svg><circle r="5"><animate attributeName="cx" to="99" dur="9s" /></circle></svg>`,
    { clock: "stepped" },
  );
  await game.step(100);
  expect(await game.value("state.saved")).toEqual(["level 3", 2]);
  const { frame } = await game.capture({ source: "screen" });
  expect((await game.status()).uncontrolled).toEqual([
    use("lock", 3, "save"),
    use("codec", 4, "AudioDecoder"),
    use("svg", frame, "<animate>"),
  ]);
});

test("in an iframe an awaited import lands on its frame, and one that frames ran past is listed", async ({
  open,
  site,
}) => {
  const script = (_, response) =>
    response.writeHead(200, { "content-type": "text/javascript" }).end();
  site.route("/uncontrolled/awaited.js", script);
  const sent = new Promise((resolve) =>
    site.route("/uncontrolled/loose.js", (_, response) => script(_, response).on("close", resolve)),
  );
  site.route("/uncontrolled/sent", (_, response) => sent.then(() => response.end()));
  const inner = site.page(
    plannedGame(`
      async 2() { await import("/uncontrolled/awaited.js"); state.landed = frame; },
      5() { import("/uncontrolled/loose.js"); },
      ...Object.fromEntries([6, 7, 8, 9].map((blocked) => [blocked, () => {
        const request = new XMLHttpRequest();
        request.open("GET", "/uncontrolled/sent", false);
        request.send();
      }])),`),
  );
  const game = await open(`<iframe name="game" src="${inner}"></iframe>`, {
    clock: "stepped",
    iframe: "game",
  });
  await game.call("editor_step", { frames: 20 });
  expect(await game.call("get_value", { member: "state.landed" })).toMatchObject({ value: 2 });
  expect((await game.status()).uncontrolled).toEqual([use("import", 5, "loose.js")]);
});
