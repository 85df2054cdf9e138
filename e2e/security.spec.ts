import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { PNG } from "pngjs";
import { connect } from "sameframe/client";
import { WebSocket } from "ws";
import { hostedGame } from "./support/hosted-game.ts";
import { expect, send, test } from "./support/project.ts";

/** The link that the dev server gives to its pages. */
async function pageLink(url: string, headers = {}) {
  const { text } = await send(Number(new URL(url).port), "/@sameframe/join/1", { headers });
  return /ws:\/\/127\.0\.0\.1:\d+\/page\?key=\w+/.exec(text)?.[0];
}

function handshake(url: string, headers: Record<string, string>) {
  const socket = new WebSocket(url, { headers });
  return once(socket, "open").then(
    () => socket,
    (error) => error.message,
  );
}

test("the API needs the token, and refuses an Origin or a foreign Host", async ({ project }) => {
  const { url } = await project.serve();
  const { port, token, tokenFile, pid } = project.descriptor();
  expect(pid).toBe(process.pid);
  expect(statSync(tokenFile).mode & 0o777).toBe(0o600);
  const key = new URL(await pageLink(url)).searchParams.get("key");
  for (const [headers, http] of [
    [{ authorization: undefined }, 401],
    [{ authorization: `Bearer ${"0".repeat(token.length)}` }, 401],
    [{ authorization: `Bearer ${key}` }, 401],
    [{ origin: new URL(url).origin }, 403],
    [{ origin: "null" }, 403],
    [{ host: `game.example:${port}` }, 403],
    [{ host: `localhost.game.example:${port}` }, 403],
  ]) {
    expect(await project.api("status", undefined, { headers })).toMatchObject({ http });
    expect(await project.api("exec", { command: "undo" }, { headers })).toMatchObject({ http });
    const given = JSON.parse(JSON.stringify({ authorization: `Bearer ${token}`, ...headers }));
    expect(await handshake(`ws://127.0.0.1:${port}/api/link`, given)).toContain(`${http}`);
  }
  const headers = { authorization: `bearer  ${token}`, host: `LOCALHOST:${port}` };
  expect(await project.api("status", undefined, { headers })).toMatchObject({ http: 200 });
});

test("a page's credential lets it be a game, and save PNGs in the capture folder alone", async ({
  project,
  page,
}) => {
  project.write({ "index.html": hostedGame() });
  const { url, server } = await project.serve();
  // As in Vite before 6.0.9.
  delete server.config.server.allowedHosts;
  const link = await pageLink(url);
  expect(await pageLink(url, { host: "game.example" })).toBeUndefined();
  for (const origin of [
    "http://game.example",
    "http://203.0.113.7",
    "http://127.example",
    "null",
  ]) {
    expect(await pageLink(url, { origin })).toBeUndefined();
  }
  expect(await handshake(link, { origin: "http://game.example" })).toContain("403");
  expect(await handshake(link, {})).toContain("403");
  expect(await handshake(`${link}0`, { origin: new URL(url).origin })).toContain("403");

  await page.goto(url);
  const game = await connect({ cwd: project.root, page: url });
  await game.ready();
  const socket = await handshake(link, { origin: new URL(url).origin });
  const replies = [];
  socket.on("message", (data) => replies.push(...JSON.parse(data)));
  mkdirSync(project.path(".sameframe/captures"));
  mkdirSync(project.path("outside"));
  symlinkSync(project.path("outside"), project.path(".sameframe/captures/link"));
  const base64 = PNG.sync.write(new PNG({ width: 1, height: 1 })).toString("base64");
  const paths = [
    "../../outside/a.png",
    project.path("outside/b.png"),
    "link/c.png",
    "d.js",
    "ok.png",
  ];
  socket.send(
    JSON.stringify([
      { type: "call", id: 99, call: { op: "exec", request: { command: "count", page: url } } },
      ...paths.map((path, id) => ({ type: "serve", id, service: "save", input: { path, base64 } })),
    ]),
  );
  const saved = () => replies.filter(({ type }) => type === "served").sort((a, b) => a.id - b.id);
  await expect
    .poll(() => saved().map(({ outcome }) => outcome.success))
    .toEqual([false, false, false, false, true]);
  expect(readdirSync(project.path("outside"))).toEqual([]);

  socket.send("not JSON");
  await once(socket, "close");
  expect(await game.call("count"), "the other page's call never ran").toBe(1);
});

test("the token is outside the project, and goes with its host", async ({ project }) => {
  project.write({ "index.html": "<p>game", ".sameframe/captures/a.png": "" });
  const { server } = await project.serve();
  const { token, tokenFile } = project.descriptor();
  expect(tokenFile.startsWith(project.root)).toBe(false);
  for (const name of project.descriptorFiles()) {
    expect(readFileSync(project.path(`.sameframe/${name}`), "utf8")).not.toContain(token);
  }
  await expect.poll(() => Object.keys(server.watcher.getWatched())).toContain(project.root);
  const watched = Object.keys(server.watcher.getWatched());
  expect(watched.filter((folder) => folder.includes(".sameframe"))).toEqual([]);
  await server.close();
  expect(existsSync(tokenFile)).toBe(false);
});

test("the host takes the first free port, and names one that is in use", async ({ project }) => {
  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const { port } = holder.address();
  await expect(project.serve({ port })).rejects.toThrow(`Port ${port} is in use`);
  expect(existsSync(project.path(".sameframe/server.json"))).toBe(false);
  await project.serve({ port: [port, 0] });
  expect(project.descriptor().port).not.toBe(port);
  expect(await project.api("pages")).toEqual({ http: 200, pages: [] });
  holder.close();
});
