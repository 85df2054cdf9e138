import { expect, test } from "sameframe/playwright";

test("passes", { tag: "@traced" }, async ({ game }) => {
  await game.goto("/game?passes");
  await game.step(10);
});

test("throws", { tag: "@traced" }, async ({ game, page }) => {
  await page.route("/palette", (route) => route.fulfill({ body: "50" }));
  await game.goto("/game?throws");
  await game.press("KeyS");
  await game.reload();
  await game.call("set_value", { member: "state.fault", value: "throw" });
  await game.step(20 - (await game.value("Time.frameCount")));
  await game.step(50);
});

async function meet(game, fault) {
  await game.goto("/game");
  await game.call("set_value", { member: "state.fault", value: fault });
  await game.exec("editor_step", { frames: 90 }, fault === "hang" ? { timeout: 3000 } : {});
}

test("rejects", ({ game }) => meet(game, "reject"));

test("hangs", ({ game }) => meet(game, "hang"));

test("differs each time", async ({ game }) => {
  await meet(game, "differ");
  expect(1).toBe(2);
});

test("crashes", async ({ game, page }) => {
  await meet(game, "none");
  const session = await page.context().newCDPSession(page);
  session.send("Page.crash").catch(() => {});
  await new Promise((resolve) => page.once("crash", resolve));
});
