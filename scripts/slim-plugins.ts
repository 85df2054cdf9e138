import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";

// The runtime runs before every page load, so what it costs to parse and start delays the game.

/**
 * The page offers `z` to games, which keeps all of it in the bundle. This leaves every way to build
 * a schema, and drops the other languages, the compiler, the JSON Schema reader and `z.core`: 330 KB,
 * which would add a seventh to the runtime's start.
 */
export function zodForSchemas(): Plugin {
  return {
    name: "zod-for-schemas",
    enforce: "pre",
    load: (id) =>
      id.endsWith("/zod/v4/classic/external.js")
        ? `export * from "./schemas.js";
           export * from "./checks.js";
           export * from "./errors.js";
           export * from "./parse.js";
           export * from "./compat.js";
           export * as iso from "./iso.js";
           export * as coerce from "./coerce.js";
           export { NEVER, prettifyError, toJSONSchema, util } from "../core/index.js";`
        : undefined,
  };
}

/** The bundler runs a module that is required, rather than imported, at its first use. */
export function lazyHtml2canvas(): Plugin {
  const id = "\0lazy-html2canvas";
  const library = fileURLToPath(import.meta.resolve("html2canvas"));
  return {
    name: "lazy-html2canvas",
    enforce: "pre",
    resolveId: (wanted) => (wanted === "html2canvas" ? id : undefined),
    load: (wanted) =>
      wanted === id
        ? `export default (...given) => require(${JSON.stringify(library)}).default(...given);`
        : undefined,
  };
}

/** One wider character doubles the source in memory, and breaks on a page that is not UTF-8. */
export function asAscii(code: string): string {
  return code.replace(
    /[\u0080-\uffff]/g,
    (wide) => `\\u${wide.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
