import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { test as base, expect } from "@playwright/test";
import { attach, type Game } from "sameframe/playwright";
import manifest from "../../package.json" with { type: "json" };
import { EXAMPLES, PAGES } from "../support/examples.ts";
import { ExamplesProject } from "../support/examples-project.ts";
import { REPO } from "../support/project.ts";

const test = base.extend<object, { project: ExamplesProject; game: Game }>({
  project: [
    async ({ browserName: _ }, use) => {
      const project = new ExamplesProject("sameframe-docs-");
      const server = await project.open();
      await use(project);
      await server.close();
      await project.remove();
    },
    { scope: "worker" },
  ],
  // One tab for all, since the host waits for a closed one in case it is reloading.
  game: [
    async ({ browser, project }, use) => {
      const context = await browser.newContext({ viewport: { width: 960, height: 540 } });
      const options = { clock: "stepped", captureDir: project.path("captures") } as const;
      const game = await attach(await context.newPage(), options);
      failLoudly(game);
      await use(game);
      await context.close();
    },
    { scope: "worker" },
  ],
});

// One worker, so that the project is set up once.
test.describe.configure({ mode: "default", timeout: 240_000 });

/** `exec` never rejects and a wait is met even if its capture fails, but an example must not fail so. */
function failLoudly(client) {
  const exec = client.exec.bind(client);
  client.exec = async (...request) => {
    const envelope = await exec(...request);
    const error = envelope.success ? envelope.result?.onMetError : envelope.error;
    if (error) throw new Error(error);
    return envelope;
  };
}

/** Matches output that has all that is shown, with any numbers. */
function likeShown(_key, value) {
  if (typeof value === "number") return expect.any(Number);
  if (Array.isArray(value)) return expect.arrayContaining(value);
  return value instanceof Object ? expect.objectContaining(value) : value;
}

const squeezed = (text) => text.replace(/\s+/g, " ").trim();

/** The kinds of example that need no game. */
const CHECKS = {
  diagram: ({ code }) => expect(code).toContain("─"),
  excerpt: ({ code, file }) =>
    expect(squeezed(readFileSync(path.join(REPO, file), "utf8"))).toContain(
      squeezed(code.replace(/.*/, "")),
    ),
  npmScripts({ code }) {
    for (const [, name] of code.matchAll(/^npm (?!pack )(?:run )?(\S+)/gm))
      expect(manifest.scripts).toHaveProperty([name]);
  },
  install({ code }) {
    const [tarball, ...peers] = code.trim().split(" ").slice(3);
    expect(path.basename(tarball)).toBe(`${manifest.name}-${manifest.version}.tgz`);
    for (const name of peers) expect(manifest.peerDependencies).toHaveProperty([name]);
  },
  async mcpConfig({ code }, { root, env }) {
    const agent = new Client({ name: "test", version: "1.0.0" });
    const config = JSON.parse(code).mcpServers.sameframe;
    await agent.connect(new StdioClientTransport({ ...config, cwd: root, env }));
    expect((await agent.listTools()).tools.map(({ name }) => name)).toContain("look");
    await agent.close();
  },
};

/** The kinds that run with the demo loaded. */
const RUNS = {
  async shell({ code }, { project }) {
    const printed = await project.shell(code);
    // Some programs, curl among them, exit with 0 whatever the answer.
    expect(printed).not.toContain('"success":false');
    return printed;
  },
  /** A config or a command file takes effect by being there, and a test is run. */
  async file(example, { project }) {
    expect(example.file).toMatch(/\.(config|commands|spec)\.ts$/);
    if (!/^(tests|playwright)/.test(example.file)) return;
    project.writeExamples([example]);
    await project.shell(
      `playwright test ${example.file.startsWith("tests") ? example.file : "-u"}`,
    );
  },
  async workflow({ code }, { project }) {
    const commands = [...code.matchAll(/- run: (.*)/g)].map(([, command]) => command);
    const afterInstalls = commands.filter((command) => !/^npm ci|playwright install/.test(command));
    // CI saves no baselines, so they are made first.
    await project.shell(`playwright test\nexport CI=true\n${afterInstalls.join("\n")}`);
    expect(existsSync(project.path(/path: (\S+)/.exec(code)[1]))).toBe(true);
  },
  output: ({ code }, { printed }) =>
    expect(JSON.parse(printed.trim().split("\n").at(-1))).toEqual(JSON.parse(code, likeShown)),
  script: ({ file }, { project }) => project.shell(`node --import tsx ${file}`),
  async calls({ file }, { project, game }) {
    globalThis.game = game;
    await import(`${pathToFileURL(project.path(file))}`);
  },
  gameCode: ({ file }, { game }) => game.page.evaluate(`import("/${file}").then(() => {})`),
  devtools: ({ code }, { game }) =>
    game.page.evaluate(`(async () => { (${failLoudly})(sameframe); ${code} })()`),
  async devTags({ code }, { project }) {
    const sources = [...code.matchAll(/src="http:\/\/localhost:5173\/(.*?)"/g)];
    for (const [, file] of sources) {
      const { headers } = await fetch(`${project.url}${file}`);
      expect(headers.get("content-type")).toContain("javascript");
    }
  },
  async html({ code }, { project, game }) {
    project.write({ "plain.html": code });
    const plain = await game.page.context().newPage();
    await plain.goto(`${pathToFileURL(project.path("plain.html"))}`);
    expect(await plain.evaluate('sameframe.call("eval", { code: "6 * 7" })')).toBe(42);
    await plain.close();
  },
};

test("the docs' TypeScript fits the package's types", async ({ project }) => {
  project.writeExamples();
  await project.shell("tsc");
});

test("the docs' excerpts, npm scripts and configs are true", async ({ project }) => {
  for (const example of EXAMPLES.filter(({ kind }) => !RUNS[kind])) {
    await test.step(example.place, () => CHECKS[example.kind](example, project));
  }
});

/** A page's examples need what `init` writes, unless they run it themselves. */
function needsInit(examples) {
  const code = examples.map((example) => example.code).join("");
  return /playwright test|\.spec\.ts/.test(code) && !code.includes("sameframe init");
}

const opensTab = (page) =>
  EXAMPLES.some(
    (example) => example.page === page && /localhost:5173|playwright test/.test(example.code),
  );

// Those that open a tab of their own go last, or the next command would wait for it to come back.
for (const page of PAGES.toSorted((a, b) => opensTab(a) - opensTab(b))) {
  const examples = EXAMPLES.filter((example) => example.page === page && RUNS[example.kind]);
  if (examples.length === 0) continue;
  test(`the examples of ${page} work on the demo`, async ({ project, game }) => {
    project.removeTests();
    if (needsInit(examples)) await project.shell("sameframe init");
    let printed = "";
    for (const [index, example] of examples.entries()) {
      // A reader may begin at any section, so each starts from the title screen.
      if (example.section !== examples[index - 1]?.section) await game.goto(project.url);
      const run = () => RUNS[example.kind](example, { project, game, printed });
      printed = await test.step(example.place, run);
      expect((await game.call("console", { level: "error" })).entries).toEqual([]);
    }
  });
}
