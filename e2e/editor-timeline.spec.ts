import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "./support/editor.ts";
import { canvasGame } from "./support/pages.ts";

const WALKER = canvasGame(`state.x = 0;
  state.held = false;
  for (const type of ["keydown", "keyup"])
    addEventListener(type, () => { state.held = type === "keydown"; });
  onFrame(() => {
    if (state.held) state.x += 1 + Math.random();
    context.fillRect(state.x, 0, 4, 4);
  });`);

const at = (page, frame, mode) =>
  expect(async () => {
    const shown = [page.getByRole("timer"), page.locator(".mode")];
    expect(await Promise.all(shown.map((part) => part.textContent()))).toEqual([`${frame}`, mode]);
  }).toPass({ timeout: 20_000 });

test("a person's play is stepped back, sought on the timeline, played on and taken over", async ({
  edit,
  page,
  ui,
}) => {
  const game = await edit(WALKER, { clock: "paced" });
  await ui.button("Open the sameframe editor").click();
  await page.keyboard.press("Escape");
  await page.keyboard.down("d");
  await game.waitFor({ member: "state.x", op: "greaterThan", value: 10 });
  await page.keyboard.press("F8");
  await expect.poll(async () => (await game.status()).playMode).toBe("paused");
  const { frame: marked, value: x } = await game.call("get_value", { member: "state.x" });
  await page.keyboard.press("F2");
  await expect(page.getByRole("status")).toHaveText(`Marked frame ${marked}.`);
  await game.step(100);
  const last = await game.value("state.x");
  await ui.tab("Captures").click();

  await page.keyboard.press("F7");
  await at(page, marked + 99, "replaying");
  await expect(ui.tab("Captures")).toHaveAttribute("aria-selected", "true");
  const slider = page.getByRole("slider", { name: "Timeline" });
  await expect(slider).toHaveAttribute("aria-valuemax", `${marked + 100}`);
  await expect(slider.locator(".input")).toHaveAttribute("d", /^M/);
  await expect(slider.locator(".wait")).toHaveAttribute("d", /^M/);

  const { x: left, y } = await slider.locator(".mark").boundingBox();
  await page.mouse.move(left + 60, y + 10);
  await page.mouse.down();
  await page.mouse.move(left + 3, y + 10);
  await expect(page.getByRole("tooltip")).toContainText(`frame-${marked}`);
  await page.mouse.up();
  await at(page, marked, "replaying");
  expect(await game.value("state.x")).toBe(x);
  await page.keyboard.press("End");
  await at(page, marked + 100, "recording");
  expect(await game.value("state.x")).toBe(last);

  await page.keyboard.press("PageUp");
  await at(page, marked, "replaying");
  const again = await game.arm({ member: "state.x", value: last }, { on_met: { pause: true } });
  await ui.button("Play").click();
  expect((await again.result()).frame).toBe(marked + 100);

  await slider.press("Shift+ArrowLeft");
  await at(page, marked + 40, "replaying");
  await game.call("set_value", { member: "state.x", value: 0 });
  await at(page, marked + 40, "recording");
  await expect(slider).toHaveAttribute("aria-valuemax", `${marked + 40}`);
});

test("a recording is saved and opened, and its code runs only if that is asked for", async ({
  edit,
  page,
  ui,
}, testInfo) => {
  const game = await edit(WALKER, { clock: "stepped" });
  await ui.button("Open the sameframe editor").click();
  await ui.run("simulate_key d --frames 20");
  await game.waitFor({ member: "state.x", op: "greaterThan", value: 0 });
  await game.reload();
  await game.call("eval", { code: "state.ran = true" });
  await game.press("d", { frames: 30 });
  const { frame, value: x } = await game.call("get_value", { member: "state.x" });
  const download = page.waitForEvent("download");
  await ui.button("Save the recording").click();
  const text = readFileSync(await (await download).path(), "utf8");
  expect(text, "the editor's own storage is no part of the run").not.toContain("sameframe.editor");

  const open = async (content) => {
    const file = testInfo.outputPath("run.json");
    writeFileSync(file, content);
    const chooser = page.waitForEvent("filechooser");
    await ui.button("Open a recording").click();
    await (await chooser).setFiles(file);
  };
  await game.step(5);
  await open(text.slice(0, -20));
  await expect(page.getByRole("status")).toContainText("cut off");
  await open(text);
  await page.getByRole("alertdialog").getByRole("button", { name: "Leave it out" }).click();
  await at(page, frame, "recording");
  await expect(page.getByRole("slider")).toHaveAttribute(
    "aria-valuetext",
    `load 1, frame ${frame}`,
  );
  expect(await game.value("state")).toEqual({ x, held: false });
});

test("on real time the timeline names the option that turns it on", async ({ edit, page, ui }) => {
  await edit(WALKER);
  await ui.open();
  await expect(page.getByText('set the option clock: "paced"')).toBeVisible();
  await expect(ui.button("Step back one frame")).toBeDisabled();
});

test("from a frame before the game was started, Play goes on with the recording", async ({
  edit,
  page,
  ui,
}) => {
  const game = await edit(
    canvasGame(`state.started = null;
      state.frames = 0;
      onFrame(() => state.frames++);
      sameframe.registerPlayHooks({ play() { state.started = state.frames; }, stop() {} });`),
    { clock: "paced" },
  );
  await ui.open();
  await game.waitFor({ member: "state.frames", op: "greaterThan", value: 20 });
  await game.call("editor_play");
  await game.step(2);
  const started = await game.value("state.started");
  await game.seek(10);
  await at(page, 10, "replaying");
  const restarted = await game.arm({ member: "state.started", op: "changed" });
  await page.keyboard.press("F8");
  expect((await restarted.result()).value).toBe(started);
});

test("F8 pauses a replay on a stopped game, and keeps the frames ahead", async ({ edit, page }) => {
  const hooks = "sameframe.registerPlayHooks({ play() {}, stop() {} })";
  const game = await edit(canvasGame(hooks), { clock: "paced" });
  const end = 1_000_000;
  await game.replay({ ...(await game.recording()), loads: [{ end, entries: [] }] }, { to: 5 });
  await game.call("editor_play");
  await page.keyboard.press("Control+Backquote");
  await page.keyboard.press("F8");
  await expect.poll(() => game.status()).toMatchObject({ playMode: "paused", run: { end } });
});
