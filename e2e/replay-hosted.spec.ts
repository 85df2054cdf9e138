import { readFileSync } from "node:fs";
import { connect, entriesOf } from "sameframe/client";
import { attach } from "sameframe/playwright";
import { counterGame } from "./support/counter-game.ts";
import { expect, test } from "./support/project.ts";

const html = `<!doctype html><html><head><link rel="icon" href="data:,"></head><body>${counterGame()}</body></html>`;

test("a person's play under the dev server is rewound from the CLI and the console, and outlives its tab", async ({
  project,
  page,
}) => {
  project.write({ "index.html": html });
  const { url } = await project.serve({ clock: "paced", editor: false });
  await page.goto(url);
  const game = await connect({ port: project.descriptor().port, cwd: project.root });
  await game.ready();
  await page.keyboard.down("KeyD");
  await game.waitFor({ member: "state.x", op: "greaterThan", value: 10 });
  await page.keyboard.up("KeyD");
  await page.mouse.click(5, 5);
  await game.waitFor({ member: "state.clicks.length", value: 1 });
  const { frame } = await game.step(70);
  const state = await game.value("state");

  expect((await project.cli("seek", "1")).json.result).toEqual({ frame: 1, load: 0 });
  expect(await game.status()).toMatchObject({ frame: 1, playMode: "paused", run: { end: frame } });
  await game.seek(frame);
  expect(await game.value("state")).toEqual(state);

  await Promise.all([page.waitForEvent("load"), page.evaluate("void sameframe.seek(5)")]);
  await expect.poll(() => game.status()).toMatchObject({ frame: 5, playMode: "paused" });
  await page.evaluate(`sameframe.seek(${frame})`);
  expect(await game.value("state")).toEqual(state);

  await page.close();
  expect((await project.cli("save", "run.json")).json.result).toMatchObject({ frame, load: 0 });
  const saved = JSON.parse(readFileSync(project.path("run.json"), "utf8"));
  expect(entriesOf(saved).filter(({ input }) => input?.key === "KeyD")).toHaveLength(2);
  expect((await project.cli("save", "run.json")).json.error).toContain("--overwrite");
  await game.close();
});

test("a page that Playwright is attached to keeps its name at the host across seeks", async ({
  project,
  page,
}) => {
  project.write({ "index.html": html });
  const { url } = await project.serve({ editor: false });
  const game = await attach(page, { clock: "stepped" });
  await game.goto(url);
  const { frame } = await game.step(10);
  const pages = async () => (await project.api("pages")).pages;
  await expect.poll(pages).toHaveLength(1);
  const [{ page: name }] = await pages();
  for (const back of [1, 2]) {
    await game.seek(frame - back);
    const { pageId } = await game.status();
    await expect.poll(pages).toMatchObject([{ page: name, pageId }]);
  }
  expect(JSON.stringify(await game.recording())).not.toContain(name);
});
