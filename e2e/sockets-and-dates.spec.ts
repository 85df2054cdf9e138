import { createServer } from "node:net";
import { attach } from "sameframe/playwright";
import { WebSocketServer } from "ws";
import { canvasGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const listening = (server) =>
  new Promise((resolve) => server.on("listening", () => resolve(server.address().port)));

/** Opens a game that gives a server five seconds, and returns the way to try one. */
async function openLobby(open, options = {}) {
  const game = await open(
    canvasGame(`state.connect = (Socket, url) => {
      state.heard = undefined;
      const socket = new window[Socket](url);
      const giveUp = setTimeout(() => { state.heard = "offline"; }, 5000);
      socket.onopen = () => socket.send?.("join");
      socket.onmessage = ({ data }) => { clearTimeout(giveUp); state.heard = data; };
    };`),
    { clock: "stepped", ...options },
  );
  return async (kind, url) => {
    await game.call("eval", { code: `state.connect("${kind}", "${url}")` });
    const { warnings } = await game.exec("editor_step", { frames: 600 });
    return { heard: await game.page.evaluate("state.heard"), warnings };
  };
}

test("game time does not outrun a server", async ({ open, site }) => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (socket) =>
    socket.on("message", () => setTimeout(() => socket.send("rival"), 100)),
  );
  const port = await listening(server);
  site.route("/news", (_, response) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    setTimeout(() => response.write("data: news\n\n"), 100);
  });
  const connect = await openLobby(open);
  expect(await connect("WebSocket", `ws://127.0.0.1:${port}`)).toEqual({ heard: "rival" });
  expect(await connect("EventSource", "/news")).toEqual({ heard: "news" });
  server.close();
});

test("a server that never answers is named", async ({ open }) => {
  const deaf = createServer((socket) => socket.on("error", () => {})).listen(0, "127.0.0.1");
  const port = await listening(deaf);
  const connect = await openLobby(open, { loadTimeout: 1000 });
  expect(await connect("WebSocket", `ws://127.0.0.1:${port}/lobby`)).toEqual({
    heard: "offline",
    warnings: [expect.stringMatching(/lobby did not open/)],
  });
  deaf.close();
});

test.describe(() => {
  test.use({ timezoneId: "America/New_York" });

  test("the date starts where it is set, goes on across a reload, and starts again with goto", async ({
    page,
    site,
  }) => {
    await expect(attach(page, { date: "01/02/2030" })).rejects.toThrow("day or the month first");
    const game = await attach(page, { clock: "stepped", date: "2030-12-24" });
    const url = site.page(
      canvasGame(`state.start = Date.now();
        state.stored = Object.keys(sessionStorage);
        addEventListener("pagehide", () => sessionStorage.clear());`),
    );
    const first = Date.parse("2030-12-24T00:00-05:00");
    /** Plays for a second, and checks the date at which the next page load starts. */
    const expectAfter = async (navigate, goesOn) => {
      await game.call("editor_step", { frames: 60 });
      const last = await page.evaluate("Date.now()");
      await Promise.all([page.waitForEvent("load"), navigate()]);
      await game.ready();
      expect(await page.evaluate("state")).toEqual({ start: goesOn ? last : first, stored: [] });
    };
    await game.goto(url);
    expect(await page.evaluate("state.start")).toBe(first);
    await expectAfter(() => page.reload(), true);
    await expectAfter(() => game.goto(url), false);
    await expectAfter(() => page.evaluate("location.reload()"), true);
    await expectAfter(() => page.evaluate("location.search = '?level=2'"), true);
    await expectAfter(() => game.goto(url), false);
  });
});
