import { createHash } from "node:crypto";
import path from "node:path";
import { CommandError } from "../../protocol/command-error.ts";
import { placeOf } from "../open/locate.ts";
import type { Project } from "./project.ts";

/** Where the tests find the game. `page` is its address, from `url` or in `folder`. */
export type GameServer = { page: string } & (
  | { folder: string }
  /** `isOwnPort` is true if the tests chose the port, so that nothing else should be on it. */
  | { url: string; command?: string; isOwnPort?: boolean }
);

const SCRIPTS = ["dev", "start", "serve"];
const BUILT_FOLDERS = ["dist", "build", "out", "www"];
const PLAIN_FOLDERS = [".", "public", "docs", "src", "game"];

/** Dev servers, and the flags that put each on a port. A pattern matches the start of a command. */
const SERVERS: [program: RegExp, flags: (port: number, project: Project) => string][] = [
  [/^vite(?! +(build|optimize))\b/, viteFlags],
  [/^webpack(-dev-server| +(serve|server|s))\b/, (port) => `--port ${port} --no-open`],
  [/^live-server\b/, (port) => `--port=${port} --no-browser`],
  [/^serve\b/, (port) => `--listen ${port}`],
  [
    /^(parcel(?! +(build|watch))|http-server|(next|nuxt|astro) +dev|(ng|vue-cli-service) +serve)\b/,
    (port) => `--port ${port}`,
  ],
];

/** What may stand before a program's name in a script. */
const LAUNCHER = /^\s*((npx|cross-env|\w+=\S*) +)*/;
const PORT_IN_SCRIPT = /(?:--port|--listen|--serve| -p| -l|\bPORT|http\.server)[= ]+(\d{2,5})\b/;
const PORT_IN_CODE = /(?:\.listen\(|\bport\b["']?\s*(?:[=:]|\)?\s*(?:\|\||\?\?)))\s*(\d{4,5})\b/i;

/** Finds how the game is served: as the user says, by the project's dev server, or from a folder. */
export function findServer(project: Project, where: string | undefined): GameServer {
  const found = where ? given(project, where) : (devServer(project) ?? staticFolder(project));
  if (found) return found;
  const build = project.manifest.scripts?.build ? " Build it first, or say" : " Say";
  throw new CommandError(
    "no_game",
    `${project.root} has no dev server that init knows, and no index.html that runs as it is.${build} where the game is: "sameframe init <url|folder>".`,
  );
}

function given(project: Project, where: string): GameServer {
  const place = placeOf(where);
  if (place instanceof URL)
    return { url: place.origin, page: place.href.slice(place.origin.length) };
  const folder = path.relative(project.root, place.folder).replaceAll(path.sep, "/");
  return { folder: folder || ".", page: `/${place.page}` };
}

function devServer(project: Project): GameServer | undefined {
  const { scripts = {} } = project.manifest;
  const manager = project.packageManager;
  const own = ownPort(project);
  const at = (port: number, command: string): GameServer => ({
    url: `http://localhost:${port}`,
    page: "/",
    command,
    isOwnPort: port === own,
  });
  for (const name of SCRIPTS) {
    const script = scripts[name];
    if (typeof script !== "string") continue;
    const run = `${manager} run ${name}`;
    const named = PORT_IN_SCRIPT.exec(script);
    if (named) return at(Number(named[1]), run);
    // Flags that are added to a script reach its last command.
    const last = `${script.split(/[&;|]/).at(-1)}`.replace(LAUNCHER, "");
    const [, flags] = SERVERS.find(([program]) => program.test(last)) ?? [];
    if (flags) return at(own, `${run} ${manager === "npm" ? "-- " : ""}${flags(own, project)}`);
    const [file] = /[\w./-]+\.[cm]?[jt]s\b/.exec(last) ?? [];
    const listens = file && PORT_IN_CODE.exec(project.read(file));
    if (listens) return at(Number(listens[1]), run);
  }
  if (!project.dependencies.includes("vite") || !project.has("index.html")) return undefined;
  return at(own, `npx vite ${viteFlags(own, project)}`);
}

/**
 * From 8.4 on, Vite refuses to start beside the project's usual dev server, or just after the last test
 * run has killed its own. Earlier ones refuse the flag that allows it.
 */
function viteFlags(port: number, project: Project): string {
  return `--port ${port} --strictPort${project.hasAtLeast("vite", "8.4") ? " --bypass-lock" : ""}`;
}

/** One for each project, away from the dev server's usual one, on which another game may be running. */
function ownPort({ root }: Project): number {
  return 20_000 + (createHash("sha1").update(root).digest().readUInt16BE() % 10_000);
}

function staticFolder(project: Project): GameServer | undefined {
  // The page of a game that has to be built does not run as it is.
  const needsBuild =
    project.manifest.scripts?.build !== undefined &&
    project.dependencies.some((name) => /^(vite|webpack|parcel|rollup|esbuild)$/.test(name));
  const runs = (folder: string): boolean => {
    const html = project.read(path.join(folder, "index.html"));
    const scripts = [...html.matchAll(/<script[^>]*\ssrc=["']?\/?([\w./-]+)["'\s>]/gi)];
    const isThere = (file = ""): boolean =>
      !/\.tsx?$/.test(file) && project.has(path.join(folder, file));
    return /<script/i.test(html) && scripts.every(([, file]) => isThere(file));
  };
  const folder =
    BUILT_FOLDERS.find((built) => project.has(path.join(built, "index.html"))) ??
    PLAIN_FOLDERS.find((plain) => (needsBuild ? runs(plain) : project.has(`${plain}/index.html`)));
  return folder ? { folder, page: "/" } : undefined;
}
