import type { Plugin } from "vite";

interface License {
  name: string;
  version: string;
  identifier?: string;
  text?: string;
}

const REPORT = "licenses.json";

/** Gathers the notices of the libraries that several builds bundle, for one file. */
export class Licenses {
  readonly #found = new Map<string, License>();

  plugin(): Plugin {
    return {
      name: "gather-licenses",
      config: () => ({ build: { license: { fileName: REPORT } } }),
      generateBundle: {
        order: "post",
        handler: (_, bundle) => {
          const report = bundle[REPORT];
          if (report?.type !== "asset") throw new Error("Vite made no report of licenses.");
          const licenses: License[] = JSON.parse(String(report.source));
          for (const license of licenses) this.#found.set(license.name, license);
          delete bundle[REPORT];
        },
      },
    };
  }

  markdown(): string {
    const sections = [...this.#found.values()]
      .sort((a, b) => a.name.localeCompare(b.name))
      .map(
        ({ name, version, identifier, text }) => `## ${name} ${version}\n\n${text ?? identifier}\n`,
      );
    return ["# Libraries bundled in sameframe\n", ...sections].join("\n");
  }
}
