import { expect, test } from "vitest";
import { pagesOf } from "./hosts.ts";

test("a game's pages are those in its folder that end in .html or have no extension", () => {
  const pages = pagesOf(new URL("http://localhost/v1.2/start.php"));
  const own = ["start.php", "", "level", "level.html", "a.b/level", "levels/"];
  const others = ["rules.pdf", "levels/save.json", "../shop", "../shop.html", "../v1x2/level"];
  const isPage = (path: string) => pages.test(new URL(path, "http://localhost/v1.2/").pathname);
  expect([...own, ...others].filter(isPage)).toEqual(own);
});
