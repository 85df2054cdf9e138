import path from "node:path";
import type { Plugin, ResolvedConfig } from "vite";
import { isPrivate, pathOfUrl } from "../private-files.ts";
import { STATE_FOLDER } from "../state-folder.ts";

const REFUSAL = `${STATE_FOLDER} holds the host's token, so the dev server does not serve it.`;

/**
 * Keeps `.sameframe` out of the dev server's reach. Vite's own deny list would not do: it can be
 * turned off, it does not cover the public folder, and it goes by a path's text.
 */
export function privacy(): Plugin {
  return {
    name: "sameframe:privacy",
    apply: "serve",
    enforce: "pre",
    config: ({ server }) =>
      server?.watch === null ? {} : { server: { watch: { ignored: [`**/${STATE_FOLDER}/**`] } } },
    configureServer({ middlewares, config }) {
      middlewares.use((request, response, next) => {
        if (!filesFor(request.url ?? "", config).some((file) => isPrivate(file, config.root)))
          return next();
        response.writeHead(403, { "Content-Type": "text/plain" }).end(REFUSAL);
      });
    },
    // Modules are also read for imports, and over the HMR socket.
    load(id) {
      if (isPrivate(id.replace(/[?#].*$/s, ""), this.environment.config.root)) this.error(REFUSAL);
    },
  };
}

/** Every file that one of Vite's static servers could take the URL to mean. */
function filesFor(url: string, { base, root, publicDir, resolve }: ResolvedConfig): string[] {
  const sent = url.startsWith(base) ? url.slice(base.length - 1) : url;
  const forms = new Set([sent, URL.parse(sent, "http://server")?.pathname ?? sent].map(pathOfUrl));
  return [...forms]
    .flatMap((form) => [
      form,
      ...resolve.alias.map((alias) => form.replace(alias.find, alias.replacement)),
    ])
    .flatMap((form) => [
      path.join(root, form),
      path.join(publicDir, form),
      path.normalize(form.replace(/^\/@fs(\/(?=[a-z]:))?/i, "")),
    ]);
}
