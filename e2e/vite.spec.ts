import { readdirSync, readFileSync, rmSync } from "node:fs";
import { connect } from "sameframe/client";
import { sameframe } from "sameframe/vite";
import { build, preview } from "vite";
import { expect, type Project, REPO, test } from "./support/project.ts";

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
    expect.poll(
      async () => {
        const envelope = await game.exec(name, {}, { whenReady: true });
        return envelope.result ?? envelope.errorCode;
      },
      { timeout: 20_000 },
    );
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
  await expect.poll(() => vite.output.stdout, { timeout: 30_000 }).toContain("Local");
  expect(project.descriptor().pid).toBe(vite.child.pid);
  vite.child.kill("SIGINT");
  expect((await vite.done).signal).toBe("SIGINT");
  expect(project.descriptorFiles()).toEqual([]);
});
