import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

test("a DOM button that a locator can click is not hidden until it goes", async ({
  open,
  page,
}) => {
  const button = `<button disabled onclick="this.hidden = true">Next wave</button>`;
  const html = pixiGame(`document.body.insertAdjacentHTML("beforeend", '${button}');`);
  const next = (await open(html, { clock: "stepped" })).getByText("Next wave");
  await next.waitFor({ timeout_frames: 3 });
  await expect(next.waitFor({ state: "hidden", timeout_frames: 3 })).rejects.toThrow("timed out");
  const clickable = { state: "clickable", timeout_frames: 3 };
  await expect(next.waitFor(clickable)).rejects.toThrow("It is disabled");
  await page.evaluate(`document.querySelector("button[onclick]").disabled = false`);
  await next.waitFor(clickable);
  await next.click();
  await next.waitFor({ state: "hidden", timeout_frames: 3 });
});

test("on a canvas that cannot be read, waits and actions are unsupported, but a DOM button works", async ({
  open,
}) => {
  const html = `${canvasGame(`context.fillRect(0, 0, 20, 20)`)}<button onclick="state.again = true">Again</button>`;
  const game = await open(html, { clock: "stepped" });
  const text = game.getByText("Game Over");
  const hidden = { target: text.target, is: "hidden" };
  const unsupported = { errorCode: "unsupported" };
  const condition = { any: [() => true, hidden] };
  expect(await game.exec("wait_for", { condition, tolerate_missing: true })).toMatchObject(
    unsupported,
  );
  await expect(game.waitFor(() => true, { fail_if: { not: hidden } })).rejects.toMatchObject(
    unsupported,
  );
  await expect(text.waitFor({ timeout_frames: 2 })).rejects.toMatchObject(unsupported);
  await expect(text.click({ timeout_s: 0.1 })).rejects.toMatchObject(unsupported);
  await game.getByText("Again").click();
  await game.waitFor({ member: "state.again", value: true });
});
