import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { REPO } from "./project.ts";

export const PAGES = [
  "README.md",
  ...readdirSync(path.join(REPO, "docs")).map((name) => `docs/${name}`),
].filter((file) => file.endsWith(".md"));

/** A block is of the first kind whose pattern matches its info string, a line end and its code. */
const KINDS = {
  diagram: /^\n/,
  /** What the shell example before it prints last. */
  output: /^json output\n/,
  mcpConfig: /^json mcp\n/,
  /** Tags that load from the dev server. */
  devTags: /^html\n.*localhost:5173/,
  html: /^html\n/,
  devtools: /^js\n/,
  /** Only this repository's own npm scripts. */
  npmScripts: /^sh\n(npm (run|test|pack) .*\n)+$/,
  /** The reader's install, which the packed package's own test makes. */
  install: /^sh\nnpm install -D .*\n$/,
  shell: /^sh\n/,
  workflow: /^yaml\n/,
  /** Part of a file in this repository. */
  excerpt: /^ts\n\/\/ From (\S+)\n/,
  /** A whole file of the user's project. */
  file: /^ts\n\/\/ (\S+\.ts)\n/,
  gameCode: /^ts\n.* from "sameframe";/s,
  script: /^ts\nimport /,
  /** Statements that use `game`. */
  calls: /^ts\n/,
};

/** Every fenced block of a page. One of no known kind throws, so that none goes unchecked. */
function examplesOf(page: string) {
  const text = readFileSync(path.join(REPO, page), "utf8");
  return [...text.matchAll(/^ *```(.*?\n)(.*?)^ *```$/gms)].map(({ 1: info, 2: code, index }) => {
    const line = text.slice(0, index).split("\n").length;
    const kind = Object.keys(KINDS).find((name) => KINDS[name].test(info + code));
    if (!kind) throw new Error(`${page}:${line} is an example of no known kind.`);
    const ownFile = `src/demo/${path.basename(page, ".md")}-${line}.ts`;
    const file = KINDS[kind].exec(info + code)[1] ?? ownFile;
    const section = text.lastIndexOf("\n## ", index);
    return { kind, code, file, page, section, place: `${page}:${line}` };
  });
}

export const EXAMPLES = PAGES.flatMap(examplesOf);
