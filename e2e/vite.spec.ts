import { once } from "node:events";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { connect } from "sameframe/client";
import { attach } from "sameframe/playwright";
import { sameframe } from "sameframe/vite";
import { build, createServer, preview } from "vite";
import { hostedGame } from "./support/hosted-game.ts";
import { expect, type Project, REPO, test } from "./support/project.ts";
import { startSite } from "./support/site.ts";

const commandFile = (name: string, answer: string) => `
  import { defineCommand } from "sameframe";
  import { z } from "zod";
  import { state } from "/src/state.ts";
  export const helper = 1;
  export const it = defineCommand({
    name: "${name}",
    description: "Answers.",
    args: z.object({ loud: z.boolean().optional() }),
    handler: (): string => "${answer} " + state.name,
  });`;

function writeGame(project: Project) {
  project.link();
  project.write({
    "index.html": `<!doctype html><html><head><link rel="icon" href="data:,"></head><body><canvas></canvas><script type="module" src="/src/main.ts"></script></body></html>`,
    "src/state.ts": 'export const state = { name: "unset" };',
    "src/main.ts": `import { expose } from "sameframe"; import { state } from "./state.ts";
      state.name = "Ada"; expose({ state }); document.querySelector("canvas").getContext("2d");`,
    "src/my level/greet.commands.ts": commandFile("greet", "hello"),
    "node_modules/other/stray.commands.ts": commandFile("stray", "no"),
  });
}

test("command files are found, and followed through edits, additions and deletions", async ({
  project,
  page,
}) => {
  writeGame(project);
  project.write({ "tools/package.json": '{ "name": "my-tools" }' });
  const { url } = await project.serve({}, { base: "/play/" });
  let loads = 0;
  page.on("request", (request) => request.isNavigationRequest() && loads++);
  await page.goto(url, { waitUntil: "commit" });
  const game = await connect({ cwd: project.root });
  await game.ready();
  const answer = (name) =>
    expect.poll(async () => {
      const envelope = await game.exec(name, {}, { whenReady: true });
      return envelope.result ?? envelope.errorCode;
    });
  const packageOf = async (name) =>
    (await game.commands()).commands.find((entry) => entry.name === name)?.package;

  expect(await game.call("greet")).toBe("hello Ada");
  expect([await packageOf("greet"), await packageOf("stray")]).toEqual(["my-game", undefined]);
  await game.call("editor_pause");

  project.write({ "src/my level/greet.commands.ts": commandFile("wave", "hi") });
  await answer("wave").toBe("hi Ada");
  await answer("greet").toBe("unknown_command");
  project.write({ "tools/new.commands.ts": commandFile("fresh", "new") });
  await answer("fresh").toBe("new Ada");
  expect(await packageOf("fresh")).toBe("my-tools");
  rmSync(project.path("tools/new.commands.ts"));
  await answer("fresh").toBe("unknown_command");
  project.write({ "tools/new.commands.ts": commandFile("fresh", "back") });
  await answer("fresh").toBe("back Ada");
  expect(loads).toBe(1);
  await expect(page.locator("vite-error-overlay")).toHaveCount(0);

  expect((await game.status()).playMode).toBe("paused");
  project.write({
    "src/main.ts": readFileSync(project.path("src/main.ts"), "utf8").replace("Ada", "Bo"),
  });
  await answer("wave").toBe("hi Bo");
  expect(loads).toBe(2);
});

test("a build holds no harness unless asked, and then eval is off unless asked", async ({
  project,
  page,
}) => {
  writeGame(project);
  const config = { root: project.root, configFile: false, logLevel: "silent", base: "./" } as const;
  await build({ ...config, plugins: [sameframe()] });
  const files = readdirSync(project.path("dist"), { recursive: true }).filter((file) =>
    /\./.test(file),
  );
  const output = files.map((file) => readFileSync(project.path(`dist/${file}`), "utf8")).join("");
  expect(output).toContain("Ada");
  expect(output).not.toMatch(/wait_for|hello|runtime\.js|Worker/);
  expect(output.length).toBeLessThan(2000);

  const server = await preview({ ...config, preview: { port: 0 } });
  const run = (line) =>
    page.evaluate((commandLine) => window.sameframe.exec({ commandLine, whenReady: true }), line);
  for (const [options, evaluated] of [
    [{ build: true }, { errorCode: "eval_disabled" }],
    [{ build: true, eval: true }, { result: 2 }],
  ]) {
    await build({ ...config, plugins: [sameframe(options)] });
    await page.goto(`${server.resolvedUrls?.local[0]}`);
    expect(await run("greet")).toMatchObject({ result: "hello Ada" });
    expect(await run("eval 1+1")).toMatchObject(evaluated);
    expect(await page.evaluate("sameframe.status()")).toMatchObject({ mode: "player" });
  }
  await server.close();
  expect(() => sameframe({ biuld: true })).toThrow('Did you mean "build"');
});

test("Ctrl-C on the dev server ends it and removes the descriptor", async ({ project }) => {
  project.write({
    "vite.config.mjs": `import { sameframe } from ${JSON.stringify(`${REPO}/dist/vite.js`)}; export default { plugins: [sameframe()] };`,
  });
  const vite = project.start([
    `${REPO}/node_modules/vite/bin/vite.js`,
    "--port",
    "0",
    "--configLoader",
    "native",
  ]);
  await expect.poll(() => vite.output.stdout).toContain("Local");
  expect(project.descriptor().pid).toBe(vite.child.pid);
  vite.child.kill("SIGINT");
  expect((await vite.done).signal).toBe("SIGINT");
  expect(project.descriptorFiles()).toEqual([]);
});

test("in middleware mode, mounted under its base, the first page starts the host", async ({
  project,
  page,
}) => {
  const vite = await createServer({
    root: project.root,
    configFile: false,
    logLevel: "silent",
    base: "/play/",
    appType: "custom",
    plugins: [sameframe({ port: 0 })],
    server: { middlewareMode: true, ws: false },
  });
  const server = createHttpServer((request, response) => {
    request.url = request.url.replace("/play/", "/");
    vite.middlewares(request, response, async () => {
      response.setHeader("content-type", "text/html");
      response.end(await vite.transformIndexHtml("/", hostedGame()));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://127.0.0.1:${server.address().port}/play/`);
  const game = await connect({ cwd: project.root });
  await game.ready();
  expect(await game.call("count")).toBe(1);
  await page.close();
  server.close();
  await vite.close();
  expect(project.descriptorFiles()).toEqual([]);
});

test("a page behind a cache-first service worker joins the host after a restart", async ({
  project,
  page,
}) => {
  project.write({
    "index.html": hostedGame("one", '<script>navigator.serviceWorker.register("/sw.js")</script>'),
    "public/sw.js": `onfetch = (event) => event.respondWith(caches.open("all").then(async (cache) => {
      if (!(await cache.match(event.request, { ignoreSearch: true }))) await cache.add(event.request);
      return cache.match(event.request, { ignoreSearch: true });
    }));`,
  });
  const { url, server } = await project.serve();
  await page.goto(url);
  await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  await page.reload();
  const game = await connect({ cwd: project.root });
  // The first restart reloads the page. After it, Vite's cached client has no way to its server.
  for (const _ of [1, 2]) {
    await server.restart();
    await expect.poll(() => project.api("status")).toMatchObject({ status: "ready" });
    expect(await game.call("count")).toBeGreaterThan(0);
  }
});

test("a server that writes its own HTML adds the two documented tags", async ({
  project,
  page,
}) => {
  writeGame(project);
  const { url } = await project.serve();
  const site = await startSite();
  await page.goto(
    site.page(`<script src="${url}@sameframe/runtime.js"></script><canvas></canvas>
      <script type="module" src="${url}src/main.ts"></script>
      <script type="module" src="${url}@sameframe/commands.js"></script>`),
  );
  const game = await connect({ cwd: project.root });
  await game.ready();
  expect(await game.call("greet")).toBe("hello Ada");
  site.close();
});

test("the first scan finds the dependencies of the inputs, however they are named", async ({
  project,
}) => {
  for (const name of ["a", "b"]) {
    project.write({
      [`node_modules/dep-${name}/package.json`]: `{ "name": "dep-${name}", "version": "1.0.0" }`,
      [`node_modules/dep-${name}/index.js`]: "export default 1;",
      [`game (copy)/${name}.js`]: `import "dep-${name}";`,
    });
  }
  const input = [project.path("game (copy)/a.js"), "/b.js"];
  const naming = { name: "framework", config: () => ({ input }) };
  const { server } = await project.serve(
    {},
    {
      root: project.path("game (copy)"),
      plugins: [sameframe({ port: 0 }), naming],
      optimizeDeps: { holdUntilCrawlEnd: false },
    },
  );
  const { depsOptimizer } = server.environments.client;
  await depsOptimizer.scanProcessing;
  const { discovered, optimized } = depsOptimizer.metadata;
  expect(Object.keys({ ...discovered, ...optimized }).sort()).toEqual(["dep-a", "dep-b"]);
  // Closing the server does not stop the bundling, which would then miss the project's files.
  await Promise.all(Object.values(discovered).map(({ processing }) => processing));
});

test("attach needs a reload of a page that is open, and its iframe option wins over the plugin", async ({
  project,
  page,
}) => {
  project.write({
    "index.html": hostedGame("portal", '<iframe src="/game.html"></iframe>'),
    "game.html": hostedGame("game"),
  });
  const { url } = await project.serve();
  await page.goto(url);
  const game = await attach(page, { iframe: "game.html" });
  await expect(game.ready()).rejects.toThrow("loaded before it was attached");
  await game.goto(url);
  expect((await game.call("get_value", { member: "state.name" })).value).toBe("game");
  expect(await page.evaluate("typeof sameframe")).toBe("undefined");
});
