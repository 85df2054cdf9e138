import { canvasGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

test("an answer carries what the game threw while its command ran", async ({ open }) => {
  const game = await open(
    canvasGame(`
      const later = (frames, action) => onFrame(() => --frames === 0 && action());
      Object.assign(state, { later, fail: (message) => { throw new Error(message); } });
      addEventListener("keydown", ({ key }) => key === "a" && state.fail("listener"));
      addEventListener("keydown", async ({ key }) => key === "b" && state.fail("async listener"));
      sameframe.registerCommand({ name: "loot", description: "Loots.", handler() {
        dispatchEvent(new KeyboardEvent("keydown", { key: "a" }));
        return { gold: 1 };
      } });`),
    { clock: "stepped" },
  );
  const now = async () => (await game.call("editor_status")).frame;
  const prepare = (code) => game.call("eval", { code: `void (${code})` });

  await prepare(`state.timer = setInterval(state.fail, 40, "timer")`);
  let frame = await now();
  expect(await game.call("editor_step", { frames: 10 })).toEqual({
    frame: frame + 10,
    stepped: 10,
    gameErrors: [
      {
        frame: frame + 2,
        source: "uncaught",
        message: "Error: timer",
        stack: expect.stringContaining("fail"),
        count: 4,
      },
    ],
  });
  const { result: ticket } = await game.exec("editor_step", { frames: 3 }, { job: true });
  await expect
    .poll(() => game.job(ticket.jobId))
    .toMatchObject({ state: "completed", gameErrors: [{ message: "Error: timer" }] });
  await prepare("clearInterval(state.timer)");
  expect(await game.exec("editor_step")).not.toHaveProperty("gameErrors");

  await prepare(`state.later(5, async () => state.fail("on the last frame"))`);
  frame = await now();
  expect(await game.exec("editor_step 5")).toMatchObject({
    gameErrors: [{ frame: frame + 5, source: "rejection", message: "Error: on the last frame" }],
  });
  expect(await game.exec("simulate_key a")).toMatchObject({
    success: true,
    gameErrors: [{ message: "Error: listener", frame: frame + 5 }],
  });
  expect(await game.exec("simulate_key b down")).toMatchObject({
    gameErrors: [{ source: "rejection", message: "Error: async listener" }],
  });

  const after = await now();
  await prepare(`state.later(3, async () => state.fail("early"))`);
  await prepare(`state.later(700, async () => state.fail("midway"))`);
  await prepare(`setTimeout(async () => state.fail("in a timer"), 20010)`);
  const { gameErrors } = await game.call("editor_step", { frames: 1500 });
  for (const [index, frames] of [3, 700, 1200].entries()) {
    const { frame: latest, earliestFrame = latest - 1 } = gameErrors[index];
    expect(earliestFrame).toBeLessThanOrEqual(after + frames);
    expect(latest).toBeGreaterThanOrEqual(after + frames);
  }

  const loot = await game.call("loot");
  expect(Object.keys(loot), "the game's own data keeps its keys").toEqual(["gold"]);
  expect(loot.gameErrors).toMatchObject([{ message: "Error: listener" }]);
  const code = `dispatchEvent(new KeyboardEvent("keydown", { key: "a" })); throw new Error("mine")`;
  await expect(game.call("eval", { code })).rejects.toMatchObject({
    message: "mine",
    gameErrors: [{ message: "Error: listener" }],
  });

  await prepare(`state.later(10, () => state.fail("ticker"))`);
  frame = await now();
  expect(await game.exec("editor_step 100")).toMatchObject({
    success: true,
    result: { stepped: 100 },
    gameErrors: [{ frame: frame + 10, message: "Error: ticker", count: 1 }],
  });
});
