import { execFile } from "node:child_process";
import { cpSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { createServer } from "vite";
import { EXAMPLES } from "./examples.ts";
import { CLI, Project, REPO } from "./project.ts";

const PACKAGES = ["pixi.js", "zod", "vite", "tsx", "@playwright", "@types"];
const PROGRAMS = [".bin/vite", ".bin/playwright", ".bin/tsc"];
const TYPESCRIPT = ["file", "gameCode", "script", "calls"];
const PORT_IN_DOCS = "5173";
/** The subcommands that run until they are stopped, and what each prints once the game is up. */
const HOSTS = /^npx (sameframe (open|record) .*)/m;
const HOST_IS_UP = /"ready"|^Recording\./m;

/** A reader's project: the demo, the built package, and the docs' TypeScript as files. */
export class ExamplesProject extends Project {
  url = "";
  #port = PORT_IN_DOCS;
  env: Record<string, string> = {};

  /** Starts the dev server, from the config that the docs give. */
  async open() {
    this.#install();
    this.writeExamples();
    process.env.SAMEFRAME_PORT = "0";
    const server = await createServer({
      root: this.root,
      logLevel: "error",
      server: { port: 0, watch: null },
    });
    await server.listen();
    this.url = server.resolvedUrls.local[0];
    this.#port = new URL(this.url).port;
    this.writeExamples();
    // The outer run's variables would mislead an inner Playwright or npx, and colour the output.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(TEST_|PW_|PWTEST_|npm_|FORCE_COLOR|CI$)/.test(name),
    );
    const PATH = `${this.path("node_modules/.bin")}:${process.env.PATH}`;
    this.env = { ...Object.fromEntries(inherited), PATH };
    return server;
  }

  /** Gives what the lines print, and rejects if one fails. A host is stopped once it is ready. */
  async shell(lines: string) {
    const script = this.#onOurPort(lines).replace(HOSTS, (_, line, name) =>
      name === "record" ? `exec ${line} --headless` : `exec ${line}`,
    );
    const running = promisify(execFile)("bash", ["-ec", script], { cwd: this.root, env: this.env });
    const { child } = running;
    for (const output of HOSTS.test(lines) ? [child.stdout, child.stderr] : []) {
      output.on("data", (text) => HOST_IS_UP.test(text) && child.kill());
    }
    const { stdout } = await running.catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    return stdout;
  }

  /** Takes away all tests and their config, as in a project that has not run `init`. */
  removeTests() {
    for (const file of ["tests", "playwright.config.ts"])
      rmSync(this.path(file), { recursive: true, force: true });
  }

  writeExamples(examples = EXAMPLES) {
    for (const { kind, file, code } of examples) {
      if (TYPESCRIPT.includes(kind)) this.write({ [file]: this.#onOurPort(code) });
    }
  }

  #onOurPort(text: string) {
    return text.replaceAll(PORT_IN_DOCS, this.#port);
  }

  #install() {
    for (const file of ["index.html", "public", "src/demo"]) {
      cpSync(path.join(REPO, file), this.path(file), { recursive: true });
    }
    mkdirSync(this.path("node_modules/.bin"), { recursive: true });
    const link = (target, name) => symlinkSync(target, this.path(`node_modules/${name}`));
    for (const name of [...PACKAGES, ...PROGRAMS])
      link(path.join(REPO, "node_modules", name), name);
    link(REPO, "sameframe");
    link(CLI, ".bin/sameframe");
    const compilerOptions = {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      allowImportingTsExtensions: true,
      module: "nodenext",
      target: "es2023",
      types: ["node"],
    };
    this.write({
      "package.json": '{ "name": "my-game", "type": "module", "scripts": { "dev": "vite" } }',
      "tsconfig.json": JSON.stringify({ compilerOptions }),
      "game.d.ts": 'declare const game: import("sameframe/playwright").Game;',
    });
  }
}
