import { attach } from "sameframe/playwright";
import { serveGame } from "./support/games.ts";
import { expect, test } from "./support/test.ts";

for (const name of ["gems", "runner", "orbit", "demo"]) {
  test(`${name} settles by itself on the stepped clock`, async ({ page, site }) => {
    const game = await attach(page, { clock: "stepped", seed: 3 });
    const { frame } = await game.goto(await serveGame(site, name));
    expect(frame).toBe(1);
    expect(await game.exec("editor_step", { frames: 20 })).toMatchObject({ result: { frame: 21 } });
    await game.waitFor({ member: "Time.frameCount", value: 30 });
  });
}
