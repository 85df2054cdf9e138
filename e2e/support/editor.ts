import { readFileSync } from "node:fs";
import { test as base } from "./test.ts";

export { expect } from "./test.ts";

export const test = base.extend({
  /** Opens a game with the editor's script tag in front of it. */
  edit: async ({ open, site }, use) => {
    const script = readFileSync("dist/editor.js");
    const headers = { "content-type": "text/javascript" };
    site.route("/editor.js", (_, response) => response.writeHead(200, headers).end(script));
    await use((html, options) => open(`<script src="/editor.js"></script>${html}`, options));
  },
  ui: ({ page }, use) =>
    use({
      button: (name) => page.getByRole("button", { name, exact: true }),
      tab: (name) => page.getByRole("tab", { name }),
      field: (name) => page.getByLabel(name, { exact: true }),
      item: (name) => page.getByRole("treeitem", { name }),
      line: page.getByRole("combobox", { name: "Command line" }),
      log: page.getByRole("log"),
      frame: page.getByRole("timer"),
      open: () => page.keyboard.press("Control+Backquote"),
      async run(line) {
        await this.line.fill(line);
        await this.line.press("Enter");
      },
    }),
});
