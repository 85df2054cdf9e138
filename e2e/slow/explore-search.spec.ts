import { attach } from "sameframe/playwright";
import { coverageOf } from "../../src/node/explore/coverage.ts";
import { menus } from "../support/menus.ts";
import { expect, test } from "../support/test.ts";

async function firstFinding(page, url: string) {
  const game = await attach(page);
  return (await game.explore({ url, frames: 200_000, maxFindings: 1 })).findings[0];
}

test("a hang is a finding with a stack, and does not hang the search", async ({ page, site }) => {
  const url = site.page(menus(`{ title: { Sort: function sortAll() { for (;;); } } }`));
  const finding = await firstFinding(page, url);
  expect(finding).toMatchObject({ kind: "hang", inputs: 1, reproduced: true });
  expect(finding.stack).toContain("sortAll");
});

test("a hang in the middle of a wait is known to the frame", async ({ page, site }) => {
  const late = "let frames = 0; update = () => { if (++frames === 77) for (;;); };";
  const finding = await firstFinding(page, site.page(menus("{ title: {} }", late)));
  expect(finding).toMatchObject({ kind: "hang", frame: 77, inputs: 0, reproduced: true });
});

test("it finds what needs a save and a reload, with each run in a clean profile", async ({
  page,
  site,
}) => {
  const screens = `{ title: {
    Save() { localStorage.hero = "{"; },
    Continue() { JSON.parse(saved); },
  } }`;
  const finding = await firstFinding(
    page,
    site.page(menus(screens, `const saved = localStorage.hero ?? "{}";`)),
  );
  expect(finding).toMatchObject({ kind: "error", inputs: 3, load: 1, reproduced: true });
  expect(finding.recording.storage.local).toEqual({});
});

test("a run goes on while new code is reached, in a game that shows nothing new", async ({
  page,
  site,
}) => {
  const runsOf = async (stage: string) => {
    const script = `const stages = [${"() => {},".repeat(100)}];
      let frames = 0;
      update = () => stages[${stage}]?.();`;
    const url = site.page(menus("{ title: {} }", script));
    return (await game.explore({ url, frames: 20_000 })).totals.runs;
  };
  const game = await attach(page);
  expect(await runsOf("Math.floor(frames++ / 300)")).toBeLessThan(await runsOf("0"));
});

test("the functions that ran are the game's alone, whatever its page ran before", async ({
  open,
}) => {
  const game = await open(menus("{ title: { One() {}, Two() {} } }"), { clock: "stepped" });
  const coverage = coverageOf(game.page);
  const play = async () => {
    await coverage.start();
    await game.step(2000);
    const seen = new Set<string>();
    const takeNew = async () =>
      (await coverage.take()).filter((name) => !seen.has(name) && seen.add(name));
    const looping = await takeNew();
    await game.click({ x: 110, y: 20 });
    const first = await takeNew();
    await game.click({ x: 110, y: 60 });
    return { looping, first, second: await takeNew() };
  };
  const fresh = await play();
  expect(Object.values(fresh).map(({ length }) => length)).toEqual([3, 2, 1]);
  await game.reload();
  expect(await play()).toEqual(fresh);
});

test("a game that throws before it is ready is a finding", async ({ page, site }) => {
  const url = site.page(`<script src="/pixi.js"></script><script type="module">
    await new PIXI.Application().init({ autoStart: false });
    throw new Error("no level");
  </script>`);
  expect(await firstFinding(page, url)).toMatchObject({
    message: "Error: no level",
    inputs: 0,
    reproduced: true,
  });
});

test("it plays on in a game that reloads itself", async ({ page, site }) => {
  const screens = `{ title: localStorage.again ? { Break() { null.x; } } : { Again() { localStorage.again = 1; location.reload(); } } }`;
  const finding = await firstFinding(page, site.page(menus(screens)));
  expect(finding).toMatchObject({ kind: "error", inputs: 2, load: 1, reproduced: true });
});

test("it goes on to the game's other pages, and to none outside its folder", async ({
  page,
  site,
}) => {
  const serve = (path: string, screens: string) =>
    site.route(path, (_, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end(menus(screens)),
    );
  serve("/shop.html", `{ title: { Buy() { throw new Error("outside"); } } }`);
  serve("/game/level", `{ title: { Win() { throw new Error("inside"); } } }`);
  const url = serve(
    "/game/",
    `{ title: { Shop: () => location.assign("/shop.html"), Play: () => location.assign("level") } }`,
  );
  expect(await firstFinding(page, url)).toMatchObject({
    message: "Error: inside",
    inputs: 2,
    load: 1,
    reproduced: true,
  });
});
