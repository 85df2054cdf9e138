import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { BUILT_INS } from "../src/protocol/commands/index.ts";
import { parseParameters } from "../src/protocol/parameters.ts";
import { Catalog } from "../src/worker/catalog.ts";
import { bindRequest, checkRequest } from "../src/worker/request.ts";

const root = path.resolve(import.meta.dirname, "..");
const pages = ["README.md", ...readdirSync(path.join(root, "docs")).map((name) => `docs/${name}`)]
  .filter((file) => file.endsWith(".md"))
  .map((file) => path.join(root, file));
const read = (file) => readFileSync(file, "utf8");

const anchorsOf = (file) =>
  [...read(file).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link in the docs leads somewhere, and the README leads to every page", () => {
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? path.resolve(path.dirname(page), file) : page;
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${path.basename(page)} ${link}`),
  );
  expect(broken).toEqual([]);
  const [readme, ...others] = pages;
  expect(others.filter((page) => !read(readme).includes(`(docs/${path.basename(page)})`))).toEqual(
    [],
  );
});

test("every command line that the docs give for a built-in command is accepted", () => {
  const lines = pages
    .flatMap((page) => [...read(page).matchAll(/^```sh\n(.*?)^```/gms)])
    .flatMap(([, block]) => block.replaceAll("\\\n", "").split("\n"))
    .map((line) => line.replace(/^(npx )?sameframe /, "").replace(/ +(#.*|--help)$/, ""))
    .filter(
      (line) => line.includes(" ") && BUILT_INS.some(({ name }) => line.startsWith(`${name} `)),
    );
  expect(lines.length).toBeGreaterThan(4);
  for (const commandLine of lines) {
    const { entry, parameters } = bindRequest(checkRequest({ commandLine }), new Catalog());
    const { args } = BUILT_INS.find(({ name }) => name === entry.name);
    expect(() => parseParameters(entry.name, args, parameters), commandLine).not.toThrow();
  }
});
