import { execFile } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { createServer } from "vite";
import { EXAMPLES } from "./examples.ts";
import { CLI, Project, REPO } from "./project.ts";

const PACKAGES = ["pixi.js", "zod", "vite", "tsx", "@playwright", "@types"];
const PROGRAMS = [".bin/vite", ".bin/playwright", ".bin/tsc"];
const TYPESCRIPT = ["file", "gameCode", "script", "calls"];
const PORT_IN_DOCS = "5173";

/** A reader's project: the demo, the built package, and the docs' TypeScript as files. */
export class ExamplesProject extends Project {
  url = "";
  env: Record<string, string> = {};

  /** Starts the dev server, from the config that the docs give. */
  async open() {
    this.#install();
    this.#writeExamples(PORT_IN_DOCS);
    process.env.SAMEFRAME_PORT = "0";
    const server = await createServer({
      root: this.root,
      logLevel: "error",
      server: { port: 0, watch: null },
    });
    await server.listen();
    this.url = server.resolvedUrls.local[0];
    this.#writeExamples(new URL(this.url).port);
    // The outer run's variables would mislead an inner Playwright or npx, and colour the output.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(TEST_|PW_|PWTEST_|npm_|FORCE_COLOR)/.test(name),
    );
    const PATH = `${this.path("node_modules/.bin")}:${process.env.PATH}`;
    this.env = { ...Object.fromEntries(inherited), PATH };
    return server;
  }

  /** Gives what the lines print, and rejects if one fails. A host is stopped once it is ready. */
  async shell(lines: string) {
    const script = lines.replace(/^sameframe open/m, "exec $&");
    const running = promisify(execFile)("bash", ["-ec", script], { cwd: this.root, env: this.env });
    if (script !== lines) {
      running.child.stdout.on("data", (text) => text.includes('"ready"') && running.child.kill());
    }
    const { stdout } = await running.catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    return stdout;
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
      "package.json": '{ "name": "my-game", "type": "module" }',
      "tsconfig.json": JSON.stringify({ compilerOptions }),
      "game.d.ts": 'declare const game: import("sameframe/playwright").Game;',
    });
  }

  #writeExamples(port: string) {
    for (const { kind, file, code } of EXAMPLES) {
      if (TYPESCRIPT.includes(kind)) this.write({ [file]: code.replaceAll(PORT_IN_DOCS, port) });
    }
  }
}
