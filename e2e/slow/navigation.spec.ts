import { canvasGame } from "../support/pages.ts";
import { expect, test } from "../support/test.ts";

test("a click is not kept waiting by a link that brings no new page", async ({ open, site }) => {
  site.route("/empty", (_, response) => response.writeHead(204).end());
  site.route("/file", (_, response) =>
    response.writeHead(200, { "content-disposition": "attachment" }).end("saved"),
  );
  const links = `<a href="/empty">Empty</a> <a href="/file">Export</a>`;
  const game = await open(canvasGame() + links, { clock: "stepped" });
  // A page that is not told gives up on the navigation after five seconds.
  const patience = { timeout: 4900 };
  for (const text of ["Empty", "Export"]) {
    const click = await game.exec("simulate_pointer", { target: { text } }, patience);
    expect(click).toMatchObject({ success: true });
    expect(click).not.toHaveProperty("result.reloaded");
  }
});
