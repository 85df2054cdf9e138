import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { siteRootOf } from "./site-root.ts";

/** The root for a/b/index.html, from the top of the files. */
function rootAmong(files, home = "../elsewhere") {
  const top = mkdtempSync(path.join(os.tmpdir(), "sameframe-"));
  onTestFinished(() => rmSync(top, { recursive: true }));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(top, file)), { recursive: true });
    writeFileSync(path.join(top, file), text);
  }
  vi.stubEnv("HOME", path.join(top, home));
  return path.relative(top, siteRootOf(path.join(top, "a/b/index.html")));
}

const page = (html) => ({ "a/b/index.html": html, "package.json": "" });
const ENGINE = { ...page("<script src=../../engine.js?2></script>"), "engine.js": "" };

test("a page is served from the folder that holds all that it names", () => {
  expect(rootAmong(ENGINE)).toBe("");
  const module = `<script type="module">import { Game } from './game.js'</script>`;
  const imports = { "a/b/game.js": 'import "../lib/x.js"', "a/lib/x.js": "" };
  expect(rootAmong({ ...page(module), ...imports })).toBe("a");
});

test("a page that works in its own folder stays there", () => {
  const own = path.join("a", "b");
  expect(rootAmong(page('<script src="../missing.js"></script>'))).toBe(own);
  expect(rootAmong({ ...page('<a href="../index.html">'), "a/index.html": "" })).toBe(own);
  expect(rootAmong({ ...ENGINE, "a/b/engine.js": "" })).toBe(own);
  const rooted = page('<link rel="icon" href="../icon.png"><script src="/game.js"></script>');
  expect(rootAmong({ ...rooted, "a/icon.png": "", "a/b/game.js": "" })).toBe(own);
});

test("nothing above the game's project is served, nor a home folder", () => {
  const nested = { ...ENGINE, "a/package.json": "" };
  expect(rootAmong(nested)).toBe(path.join("a", "b"));
  expect(rootAmong({ ...nested, ".git/HEAD": "" })).toBe("");
  expect(rootAmong(ENGINE, ".")).toBe(path.join("a", "b"));
});
