import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import { upFrom } from "../state-folder.ts";

const LOCK_FILES = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
};

interface Manifest {
  type?: string;
  version?: string;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

/** The folder in which `init` runs. Files are named from it. */
export class Project {
  readonly root: string;
  readonly manifest: Manifest;

  constructor(root: string) {
    this.root = root;
    try {
      this.manifest = Object(JSON.parse(this.read("package.json") || "{}"));
    } catch (thrown) {
      const message = `package.json is not JSON: ${messageOf(thrown)}. Mend it, then run init again.`;
      throw new CommandError("invalid_usage", message);
    }
  }

  has(file: string): boolean {
    return existsSync(path.resolve(this.root, file));
  }

  /** Without a BOM. A missing file is empty. */
  read(file: string): string {
    if (!this.has(file)) return "";
    return new TextDecoder().decode(readFileSync(path.resolve(this.root, file)));
  }

  /** The packages that package.json asks for. */
  get dependencies(): string[] {
    return Object.keys({ ...this.manifest.dependencies, ...this.manifest.devDependencies });
  }

  /** The version of a package that the project's files can import, if there is one. */
  installed(name: string): string | undefined {
    const folders = createRequire(path.join(this.root, "package.json")).resolve.paths(name) ?? [];
    const file = folders.map((folder) => path.join(folder, name, "package.json")).find(existsSync);
    return file && ((JSON.parse(this.read(file)) as Manifest).version ?? "0.0.0");
  }

  /** Whether the package is installed, in `version` or a later one. */
  hasAtLeast(name: string, version: string): boolean {
    return (this.installed(name) ?? "").localeCompare(version, "en", { numeric: true }) >= 0;
  }

  get packageManager(): string {
    for (const folder of upFrom(this.root)) {
      const found = Object.entries(LOCK_FILES).find(([file]) => this.has(path.join(folder, file)));
      if (found) return found[1];
    }
    return "npm";
  }

  /** The ending under which Node and Playwright read a file as a module, in the project's language. */
  get extension(): string {
    const language = this.has("tsconfig.json") ? "ts" : "js";
    return this.manifest.type === "module" ? language : `m${language}`;
  }
}
