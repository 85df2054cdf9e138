import { pixiGame } from "./support/pages.ts";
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
  await expect(next.waitFor(clickable)).rejects.toThrow("disabled or covered");
  await page.evaluate(`document.querySelector("button[onclick]").disabled = false`);
  await next.waitFor(clickable);
  await next.click();
  await next.waitFor({ state: "hidden", timeout_frames: 3 });
});
