import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { decode, RED } from "../support/image.ts";
import { BIN, expectFlashCaptured, FLASHING, INSTALL, run } from "../support/installed.ts";
import { expect, Project, REPO, test } from "../support/project.ts";
import { startSite } from "../support/site.ts";

const PATIENTLY = { timeout: 60_000, intervals: [50] };

const tool = (name: string) => path.join(REPO, "node_modules/.bin", name);
const installed = (name: string) =>
  `${name}@${JSON.parse(readFileSync(path.join(REPO, "node_modules", name, "package.json"), "utf8")).version}`;

/** A repository with the checkout's sources. Packing builds, so it must not happen in the checkout. */
async function commitCopy(copy: Project) {
  for (const file of ["src", "scripts", "README.md", "LICENSE", ".gitignore"].concat(
    readdirSync(REPO).filter((name) => name.endsWith(".json")),
  )) {
    cpSync(path.join(REPO, file), copy.path(file), { recursive: true });
  }
  const identity = [
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "commit.gpgsign=false",
  ];
  await run(copy.root, "git", "init", "-q");
  await run(copy.root, "git", "add", "-A");
  await run(copy.root, "git", ...identity, "commit", "-qm", "Copy");
  symlinkSync(path.join(REPO, "node_modules"), copy.path("node_modules"));
}

async function viteGameFromTarball(game: Project, copy: Project, page, apiUrl: string) {
  await run(copy.root, "npm", "pack");
  const tarball = copy.path(`sameframe-${manifest.version}.tgz`);
  game.write({
    "package.json": '{ "name": "fresh", "type": "module" }',
    "vite.config.js": `import { sameframe } from "sameframe/vite";
      export default { base: "/play/", plugins: [sameframe()], server: { proxy: { "/api": "${apiUrl}" } } };`,
    "index.html": '<!doctype html><canvas></canvas><script type="module" src="/main.js"></script>',
    "main.js": `import { expose } from "sameframe"; ${FLASHING}`,
    "scores.commands.ts": `import { type CommandTypes, defineCommand } from "sameframe";
      import { z } from "zod";
      export const scores = defineCommand({
        name: "scores",
        description: "Asks the game's own server.",
        args: z.object({ top: z.number() }),
        handler: async ({ top }) => (await (await fetch("/api/status")).text()).slice(0, top),
      });
      declare module "sameframe" { interface Commands { scores: CommandTypes<typeof scores> } }`,
    "typed.ts": `import { connect } from "sameframe/client";
      import { sameframe } from "sameframe/vite";
      const game = await connect();
      export const text: string = await game.call("scores", { top: 3 });
      export const frame: number = (await game.call("editor_step")).frame;
      // @ts-expect-error
      await game.call("scores", { top: "3" });
      // @ts-expect-error
      sameframe({ clock: "slow" });`,
    "tsconfig.json": JSON.stringify({
      compilerOptions: {
        strict: true,
        noEmit: true,
        module: "nodenext",
        target: "es2023",
        types: ["node"],
      },
    }),
  });
  await Promise.all([
    run(game.root, "npm", ...INSTALL, tarball, installed("vite"), installed("@types/node")),
    run(copy.root, tool("publint"), "--strict", tarball),
    run(copy.root, tool("attw"), tarball, "--profile", "esm-only", "--no-definitely-typed"),
  ]);
  expect(existsSync(game.path("node_modules/playwright-core")), "an optional peer").toBe(false);
  await run(game.root, tool("tsc"));

  const vite = game.start(["node_modules/.bin/vite", "--port", "0"], { NO_COLOR: "1" });
  await expect.poll(() => vite.output.stdout, PATIENTLY).toContain("Local");
  let loads = 0;
  page.on("request", (request) => request.isNavigationRequest() && loads++);
  await page.goto(/Local: +(\S+)/.exec(vite.output.stdout)[1]);
  await expect.poll(() => game.api("status"), PATIENTLY).toMatchObject({ status: "ready" });
  await expectFlashCaptured(game);
  expect((await game.start([BIN, "scores", "4"]).done).stdout).toContain('"result":"ours"');
  expect(loads).toBe(1);
  expect(vite.output.stdout + vite.output.stderr).not.toMatch(/reload|error/i);
  await page.close();

  await run(game.root, "node_modules/.bin/vite", "build");
  const [script, ...others] = readdirSync(game.path("dist/assets"));
  expect(others).toEqual([]);
  expect(readFileSync(game.path(`dist/assets/${script}`), "utf8").length).toBeLessThan(2000);
  expect(readFileSync(game.path("dist/index.html"), "utf8")).not.toContain("sameframe");
}

async function staticPageFromGit(site: Project, copy: Project) {
  site.write({
    "package.json": "{}",
    "index.html": `<!doctype html><script src="node_modules/sameframe/dist/runtime.js"></script>
      <canvas></canvas><script>const { expose } = sameframe; ${FLASHING}</script>`,
  });
  await run(
    site.root,
    "npm",
    ...INSTALL,
    `git+${pathToFileURL(copy.root)}`,
    installed("playwright-core"),
  );
  const host = site.start([BIN, "open", "."]);
  await expect.poll(() => host.output.stdout + host.output.stderr, PATIENTLY).toContain("ready");
  await expectFlashCaptured(site);
  return JSON.parse(host.output.stdout).url;
}

test("the package works outside the checkout, from a tarball and from git", async ({
  browser,
  page,
}) => {
  test.setTimeout(300_000);
  const [copy, game, site] = [new Project("sameframe-"), new Project(), new Project()];
  const backend = await startSite();
  backend.route("/api/status", (_, response) => response.end("ours, not the host's"));
  try {
    await commitCopy(copy);
    const [, url] = await Promise.all([
      viteGameFromTarball(game, copy, page, backend.origin),
      staticPageFromGit(site, copy),
    ]);
    const plain = await browser.newPage();
    await plain.goto(url);
    const { capture } = await plain.evaluate(() =>
      window.sameframe.waitFor({ member: "match.flash", value: true }, { on_met: { capture: {} } }),
    );
    expect(decode(capture).at(5, 5), "with the script tag alone").toEqual(RED);
    await plain.close();
  } finally {
    backend.close();
    for (const project of [game, site, copy]) await project.remove();
  }
});
