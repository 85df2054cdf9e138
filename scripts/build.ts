import { execFile } from "node:child_process";
import { chmod, mkdir, rm, writeFile } from "node:fs/promises";
import { builtinModules } from "node:module";
import path from "node:path";
import { promisify } from "node:util";
import { build, type InlineConfig, minify, type Plugin, type Rolldown } from "vite";
import manifest from "../package.json" with { type: "json" };
import { isolate } from "./isolate.ts";
import { Licenses } from "./licenses.ts";
import { asAscii, lazyHtml2canvas, zodForSchemas } from "./slim-plugins.ts";

const root = path.resolve(import.meta.dirname, "..");
const source = (file: string): string => path.join(root, "src", file);
const dist = (file = ""): string => path.join(root, "dist", file);
const licenses = new Licenses();
const base: InlineConfig = { root, configFile: false, publicDir: false, logLevel: "warn" };

/** One classic script with everything in it. It declares `name` if the entry has an export. */
async function bundleScript(entry: string, plugins: Plugin[], name = "unused"): Promise<string> {
  const [bundle] = (await build({
    ...base,
    plugins: [...plugins, licenses.plugin()],
    build: {
      write: false,
      minify: false,
      lib: { entry: source(entry), formats: ["iife"], name },
      rolldownOptions: {
        transform: {
          inject: {
            "globalThis.__zod_globalConfig": [source("common/zod-settings.ts"), "zodSettings"],
          },
        },
        // Its hint to the browser would have a module that runs late compiled at once.
        optimization: { pifeForModuleWrappers: false },
      },
    },
  })) as Rolldown.RolldownOutput[];
  return bundle?.output[0].code ?? "";
}

async function minified(script: string): Promise<string> {
  const { code, errors } = await minify("script.js", script);
  if (errors.length > 0) throw new Error(errors.map(({ message }) => message).join("\n"));
  return asAscii(code);
}

const isolation = bundleScript("page/platform/isolation/main.ts", [], "$isolation");

async function pageScript(entry: string, plugins: Plugin[] = []): Promise<string> {
  return isolate(await bundleScript(entry, plugins), await isolation);
}

async function writeScript(file: string, script: Promise<string>): Promise<void> {
  await writeFile(dist(file), await minified(await script));
}

/** Makes the text of a script the default export of the module `id`. */
function inline(id: string, script: () => Promise<string>): Plugin {
  return {
    name: id,
    resolveId: (wanted) => (wanted === id ? `\0${id}` : undefined),
    load: async (wanted) =>
      wanted === `\0${id}` ? `export default ${JSON.stringify(await script())}` : undefined,
  };
}

const busWorker = inline("virtual:worker-source", async () =>
  minified(await bundleScript("worker/main.ts", [])),
);

/** Page code, run in a game's worker. There the global scope is its `window`, with an empty document. */
const gameWorker = inline("virtual:game-worker-source", async () => {
  const script = await pageScript("page/game-worker/main.ts");
  return `function installClock(setup, window = self, document = { scripts: [] }) { ${await minified(script)} }`;
});

async function runtimeScript(): Promise<string> {
  const guard = await bundleScript("page/platform/isolation/game-frame.ts", [], "isGameFrame");
  const plugins = [busWorker, gameWorker, lazyHtml2canvas(), zodForSchemas()];
  return `(() => { ${guard}; if (isGameFrame()) ${await pageScript("runtime.ts", plugins)} })();`;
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
    // A locale's CommonJS file has another default export than its module, so it is bundled.
    (packages.some((name) => id === name || id.startsWith(`${name}/`)) &&
      !id.includes("/locales/"));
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
  writeScript("editor.js", pageScript("editor/main.ts")),
  writeScript("runtime.js", runtimeScript()),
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
