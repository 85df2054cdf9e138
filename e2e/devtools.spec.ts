import { readFileSync } from "node:fs";
import { decode, RED } from "./support/image.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const runtime = new URL("../dist/runtime.js", import.meta.url);

test("with only a script tag, the console has the client, help and pictures", async ({
  page,
  site,
}) => {
  site.route("/runtime.js", (_, response) => response.end(readFileSync(runtime)));
  const logs = [];
  page.on("console", (message) => logs.push(message.text()));
  await page.goto(
    site.page(`<script src="/runtime.js"></script>${pixiGame(`box("Square", 0xff0000)`)}`),
  );

  const shown = await page.evaluate("sameframe.show()");
  expect(shown).toMatchObject({ source: "screen", via: "html2canvas" });
  expect(decode(shown).at(5, 5)).toEqual(RED);
  expect(logs.join()).toContain(`url("data:image/png;base64,${shown.base64}")`);

  expect(await page.evaluate("sameframe.help()")).toMatch(
    /sameframe\.waitFor.*editor_pause +Freeze/s,
  );
  expect(await page.evaluate(`sameframe.help("editor_step")`)).toMatch(
    /frames +How many.*default 1/,
  );

  const kinds = `sameframe.call("editor_status").then((result) => result instanceof Object)`;
  expect(await page.evaluate(kinds), "results are ordinary objects").toBe(true);

  const waited = await page.evaluate(
    `sameframe.waitFor({ member: "Time.frameCount", op: "changed" }, { on_met: { capture: {}, pause: true } })`,
  );
  expect(
    await page.evaluate(`sameframe.exec("capture_game_view", { save_path: "a.png" })`),
  ).toMatchObject({
    result: { frame: waited.frame, base64: waited.capture.base64 },
    warnings: [expect.stringContaining("the image is inline")],
  });
  expect(
    await page.evaluate(
      `sameframe.exec("capture_game_view", { source: "screen", via: "browser" })`,
    ),
  ).toMatchObject({
    errorCode: "no_browser",
  });
});

test("the harness never draws from the game's Math.random", async ({ open, page }) => {
  const game = await open(pixiGame());
  await page.evaluate("state.draws = 0; void (Math.random = () => ++state.draws / 1e6)");
  await game.call("capture_game_view", { source: "screen", via: "html2canvas" });
  expect(await page.evaluate("state.draws")).toBe(0);
});

test("a call from the page's first script finds Playwright's screenshots", async ({
  open,
  page,
}) => {
  await open(
    canvasGame(`window.early = sameframe.waitFor(
      { member: "Time.frameCount", op: "greaterThan", value: 0 },
      { on_met: { capture: { source: "screen", via: "browser" } } },
    );`),
  );
  expect(await page.evaluate("early.then(({ capture }) => capture.via)")).toBe("browser");
});
