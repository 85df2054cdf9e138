import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { request } from "node:http";
import os from "node:os";
import path from "node:path";
import { test as base } from "@playwright/test";
import { type SameframeOptions, sameframe } from "sameframe/vite";
import { createServer, type InlineConfig } from "vite";

export { expect } from "@playwright/test";

export const REPO = path.resolve(import.meta.dirname, "../..");
export const CLI = path.join(REPO, "dist/cli.cjs");

/** A wait that can only time out. */
export const NEVER = { member: "Time.frameCount", value: -1 };

/** A user's project in a temporary folder. Its hosts listen on ports that the system picks. */
export class Project {
  readonly root: string;
  readonly #cleanups: (() => unknown)[] = [];

  constructor(prefix = "sameframe with a space ") {
    this.root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), prefix)));
  }

  path(file: string) {
    return path.join(this.root, file);
  }

  write(files: Record<string, string>) {
    for (const [file, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), text);
    }
  }

  /** Stands in for installing sameframe and zod. */
  link() {
    this.write({ "package.json": '{ "name": "my-game", "type": "module" }' });
    fs.mkdirSync(this.path("node_modules"));
    fs.symlinkSync(REPO, this.path("node_modules/sameframe"));
    fs.cpSync(path.join(REPO, "node_modules/zod"), this.path("node_modules/zod"), {
      recursive: true,
      filter: (file) => !/\.(c?ts|cjs)$/.test(file),
    });
  }

  descriptor(name = "server.json") {
    const descriptor = JSON.parse(fs.readFileSync(this.path(`.sameframe/${name}`), "utf8"));
    return { ...descriptor, token: fs.readFileSync(descriptor.tokenFile, "utf8") };
  }

  descriptorFiles() {
    return fs.readdirSync(this.path(".sameframe")).filter((name) => name.startsWith("server"));
  }

  async serve(options: SameframeOptions = {}, config: InlineConfig = {}) {
    const server = await createServer({
      root: this.root,
      configFile: false,
      logLevel: "silent",
      plugins: [sameframe({ port: 0, ...options })],
      ...config,
      server: { port: 0, host: "127.0.0.1", ...config.server },
    });
    this.#cleanups.push(() => server.close());
    await server.listen();
    return { server, url: `${server.resolvedUrls?.local[0]}` };
  }

  /** Calls the HTTP API as curl would: a POST if there is a body. */
  async api(route: string, body?: unknown, { headers = {}, signal } = {} as RequestOptions) {
    const { port, token } = this.descriptor();
    const { status, text } = await send(port, `/api/${route}`, {
      body: typeof body === "object" && !Buffer.isBuffer(body) ? JSON.stringify(body) : body,
      headers: { authorization: `Bearer ${token}`, ...headers },
      signal,
    });
    return { http: status, ...JSON.parse(text) };
  }

  /** Starts Node in the project. `done` gives the exit code and the output. */
  start(argv: string[], env = {}) {
    const child = spawn(process.execPath, argv, {
      cwd: this.root,
      env: { ...process.env, SAMEFRAME_PORT: "0", ...env },
    });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    const done = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }));
    this.#cleanups.push(() => child.kill() && done);
    return { child, output, done };
  }

  cli(...argv: string[]) {
    return this.pipe("", ...argv);
  }

  /** Runs the CLI with `input` on its standard input. */
  async pipe(input: string | Buffer, ...argv: string[]) {
    const { child, done } = this.start([CLI, ...argv]);
    child.stdin.end(input);
    const ended = await done;
    return { ...ended, json: ended.stdout.startsWith("{") ? JSON.parse(ended.stdout) : undefined };
  }

  async remove() {
    for (const cleanup of this.#cleanups.reverse()) await cleanup();
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }
}

interface RequestOptions {
  body?: unknown;
  headers?: Record<string, string | undefined>;
  signal?: AbortSignal;
}

/** Unlike `fetch`, it sends the path and the headers just as they are given. */
export async function send(port: number, route: string, options: RequestOptions = {}) {
  const { body, signal } = options;
  const headers = Object.fromEntries(
    Object.entries(options.headers ?? {}).filter(([, value]) => value !== undefined),
  );
  const method = body === undefined ? "GET" : "POST";
  const outgoing = request({ host: "127.0.0.1", port, path: route, method, headers, signal });
  const [response] = await once(outgoing.end(body), "response");
  outgoing.on("error", () => {});
  return {
    status: response.statusCode,
    text: (await response.setEncoding("utf8").toArray()).join(""),
  };
}

export const test = base.extend<{ project: Project }>({
  project: async ({ browserName: _ }, use) => {
    const project = new Project();
    await use(project);
    await project.remove();
  },
});
