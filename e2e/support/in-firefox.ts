import { connect } from "sameframe/client";
import { launchFirefox } from "./firefox.ts";
import { Project } from "./project.ts";

/**
 * The fixtures `page` and `open` as a person has them in Firefox: the runtime comes from the Vite
 * plugin, and `game` is a client of its host.
 */
export const IN_FIREFOX = {
  firefox: [
    async ({ browserName: _ }, use) => {
      const firefox = await launchFirefox();
      await use(firefox);
      await firefox.close();
    },
    { scope: "worker" },
  ],
  page: async ({ firefox, viewport }, use) => {
    const page = await firefox.newPage(viewport);
    await use(page);
    await page.close();
  },
  open: async ({ page, site, captureDir }, use) => {
    const project = new Project();
    project.write({ "package.json": "{}" });
    await use(async (html, options) => {
      const { url } = await project.serve({ captureDir, ...options });
      site.head = `<script crossorigin src="${url}@sameframe/runtime.js"></script><script type="module" src="${url}@sameframe/commands.js"></script>`;
      const game = await connect({ cwd: project.root });
      const goto = (address) => page.goto(address).then(() => game.ready());
      await goto(site.page(html));
      return Object.assign(game, { page, goto });
    });
    await project.remove();
  },
};
