import { existsSync } from "node:fs";
import path from "node:path";
import { normalizePath, type Plugin, type ResolvedConfig } from "vite";
import { findCommandFiles, isCommandFile } from "./command-files.ts";
import { packageNameOf } from "./nearest-package.ts";
import { scanEntries } from "./scan-entries.ts";

const LISTENER = "/@sameframe/discovery.js";
/** For a page whose HTML does not pass through Vite. */
const ALL_COMMANDS = "/@sameframe/commands.js";
const LOADER_PREFIX = "/@sameframe/commands/";
const ADDED = "sameframe:commands-added";

const loaderOf = (file: string): string => `${LOADER_PREFIX}${file}.js`;

/**
 * Gives each command file a loader module that registers its exports. The loader accepts hot
 * updates, so an edit replaces that file's commands and leaves the game running.
 */
export function discovery(): Plugin {
  let config: ResolvedConfig;
  return {
    name: "sameframe:discovery",
    // This runs after every plugin's `config`, which may have named the inputs.
    configEnvironment: (name, options) =>
      name === "client"
        ? { optimizeDeps: { entries: scanEntries(options), exclude: ["sameframe"] } }
        : undefined,
    configResolved(resolved) {
      config = resolved;
    },
    resolveId: (id) =>
      id === LISTENER || id === ALL_COMMANDS || id.startsWith(LOADER_PREFIX) ? id : undefined,
    load(id) {
      if (id === LISTENER) {
        return `import.meta.hot?.on("${ADDED}", (url) => import(/* @vite-ignore */ url));`;
      }
      if (id === ALL_COMMANDS) {
        const modules = [LISTENER, ...findCommandFiles(config).map(loaderOf)];
        return modules.map((module) => `import ${JSON.stringify(module)};`).join("\n");
      }
      if (!id.startsWith(LOADER_PREFIX)) return undefined;
      const file = id.slice(LOADER_PREFIX.length, -".js".length);
      return isCommandFile(config, file) ? loaderSource(config.root, file) : undefined;
    },
    transformIndexHtml: {
      order: "pre",
      // After the game's own scripts, whose modules so run in the order that they always do.
      handler: (_html, { server }) =>
        [...(server ? [LISTENER] : []), ...findCommandFiles(config).map(loaderOf)].map((src) => ({
          tag: "script",
          attrs: { type: "module", src: server ? encodeURI(src) : src },
          injectTo: "body",
        })),
    },
    hotUpdate({ type, file, modules, timestamp }) {
      const { name, moduleGraph, hot } = this.environment;
      const relative = normalizePath(path.relative(config.root, file));
      if (name !== "client" || type === "update" || !isCommandFile(config, relative)) return;
      const id = loaderOf(relative);
      if (type === "create") hot.send(ADDED, `${config.base}${encodeURI(id.slice(1))}`);
      const list = moduleGraph.getModuleById(ALL_COMMANDS);
      if (list) moduleGraph.invalidateModule(list);
      const loader = moduleGraph.getModuleById(id);
      // A file that comes back has no importer yet, which Vite would take as cause to reload.
      for (const module of modules)
        moduleGraph.invalidateModule(module, new Set(), timestamp, true);
      return [
        ...modules.filter(({ importers }) => importers.size > 0),
        ...(loader ? [loader] : []),
      ];
    },
  };
}

function loaderSource(root: string, file: string): string {
  const absolute = normalizePath(path.join(root, file));
  const origin = [file, packageNameOf(absolute) ?? "game"].map((text) => JSON.stringify(text));
  return [
    existsSync(absolute)
      ? `import * as exported from ${JSON.stringify(absolute)};`
      : "const exported = {};",
    "if (import.meta.hot) import.meta.hot.accept();",
    `globalThis.sameframe?.discover(${origin.join(", ")}, Object.values(exported));`,
  ].join("\n");
}
