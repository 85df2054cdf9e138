import { execFile } from "node:child_process";
import { chmod, mkdir, rm, writeFile } from "node:fs/promises";
import { builtinModules } from "node:module";
import path from "node:path";
import { promisify } from "node:util";
import { build, type InlineConfig, type Plugin, type Rolldown } from "vite";
import manifest from "../package.json" with { type: "json" };
import { Licenses } from "./licenses.ts";
import {
  asAscii,
  deferZod,
  lazyHtml2canvas,
  privateZodSettings,
  zodForSchemas,
} from "./slim-plugins.ts";

const root = path.resolve(import.meta.dirname, "..");
const source = (file: string): string => path.join(root, "src", file);
const dist = (file = ""): string => path.join(root, "dist", file);
const licenses = new Licenses();
const base: InlineConfig = { root, configFile: false, publicDir: false, logLevel: "warn" };

/** In the page these globals are the game's, so bundled libraries get the saved ones instead. */
const NATIVE_FOR_GLOBAL = {
  setTimeout: "setTimeout",
  clearTimeout: "clearTimeout",
  setInterval: "setInterval",
  clearInterval: "clearInterval",
  requestAnimationFrame: "requestAnimationFrame",
  cancelAnimationFrame: "cancelAnimationFrame",
  createImageBitmap: "createImageBitmap",
  "performance.now": "realNow",
  "Date.now": "realDate",
  "Math.random": "random",
};

const onNatives: Record<string, [string, string]> = Object.fromEntries(
  Object.entries(NATIVE_FOR_GLOBAL).map(([name, saved]) => [
    name,
    [source("page/platform/natives.ts"), saved],
  ]),
);

/** One classic script with everything in it. */
async function bundleScript(entry: string, plugins: Plugin[], inject = {}): Promise<string> {
  const [bundle] = (await build({
    ...base,
    plugins: [...plugins, privateZodSettings(), licenses.plugin()],
    build: {
      write: false,
      lib: { entry: source(entry), formats: ["iife"], name: "unused" },
      rolldownOptions: {
        transform: { inject },
        experimental: { importDefer: true },
        // Its hint to the browser would have a module that runs late compiled at once.
        optimization: { pifeForModuleWrappers: false },
        output: { minify: true },
      },
    },
  })) as Rolldown.RolldownOutput[];
  return asAscii(bundle?.output[0].code ?? "");
}

async function writePageScript(file: string, entry: string, plugins: Plugin[] = []): Promise<void> {
  await writeFile(dist(file), await bundleScript(entry, plugins, onNatives));
}

function inlineWorker(): Plugin {
  const id = "virtual:worker-source";
  return {
    name: "inline-worker",
    resolveId: (wanted) => (wanted === id ? `\0${id}` : undefined),
    load: async (wanted) =>
      wanted === `\0${id}`
        ? `export default ${JSON.stringify(await bundleScript("worker/main.ts", []))}`
        : undefined,
  };
}

/** The package's entries. They share chunks, and leave its dependencies and peers to be imported. */
async function bundleModules(
  entries: Record<string, string>,
  output: Rolldown.OutputOptions,
): Promise<void> {
  const packages = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
  const isExternal = (id: string): boolean =>
    id.startsWith("node:") ||
    builtinModules.includes(id) ||
    packages.some((name) => id === name || id.startsWith(`${name}/`));
  const input = Object.fromEntries(
    Object.entries(entries).map(([name, file]) => [name, source(file)]),
  );
  await build({
    ...base,
    plugins: [licenses.plugin()],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      emptyOutDir: false,
      rolldownOptions: {
        input,
        external: isExternal,
        output,
      },
    },
  });
}

async function emitTypes(): Promise<void> {
  const tsc = path.join(root, "node_modules/typescript/bin/tsc");
  await promisify(execFile)(process.execPath, [tsc, "-p", "tsconfig.types.json"], { cwd: root });
  await writeFile(dist("types/runtime.d.ts"), "export {};\n");
}

await rm(dist(), { recursive: true, force: true });
await mkdir(dist());
await Promise.all([
  emitTypes(),
  writePageScript("editor.js", "editor/main.ts", []),
  writePageScript("runtime.js", "runtime.ts", [
    inlineWorker(),
    lazyHtml2canvas(),
    zodForSchemas(),
    deferZod(),
  ]),
  bundleModules(
    {
      index: "facade/index.ts",
      client: "node/connect/index.ts",
      playwright: "node/playwright/index.ts",
      vite: "node/vite/index.ts",
    },
    { chunkFileNames: "shared-[hash].js" },
  ),
  // CommonJS and apart from the rest, because Node starts a few such files the fastest.
  bundleModules(
    { cli: "node/cli/main.ts" },
    { format: "cjs", entryFileNames: "cli.cjs", chunkFileNames: "cli-[hash].cjs" },
  ),
]);
await writeFile(dist("LICENSES.md"), licenses.markdown());
await chmod(dist("cli.cjs"), 0o755);
