import { expect, test } from "sameframe/playwright";
import { canvasGame } from "./support/pages.ts";

const FILLED = canvasGame("onFrame(() => context.fillRect(0, 0, 64, 48));");
const DRAWN = canvasGame("onFrame(() => context.fillRect(0, 0, 8, 8));");
const MISSING = '<script src="/missing.js"></script>';

const CASES = [
  ["an empty page", "<body></body>", "is all one colour"],
  ["a canvas of one colour", FILLED, "is all one colour"],
  ["the HTML of a game whose script is missing", `<h1>Game</h1>${MISSING}`, "/missing.js"],
  ["a game that draws", DRAWN],
  ["a game that draws without one of its scripts", MISSING + DRAWN],
  ["a menu in HTML over an empty canvas", `${FILLED}<button>Play</button>`],
  ["a game of DOM elements", "<h1>Game</h1>"],
];

test("toBeBlank tells a game that shows nothing from one that does", async ({ game, page }) => {
  for (const [index, [name, body, reason]] of CASES.entries()) {
    const url = `http://localhost/${index}.html`;
    await page.route("**", (route) =>
      route.fulfill(
        route.request().url() === url ? { body, contentType: "text/html" } : { status: 404 },
      ),
    );
    await game.goto(url);
    await game.step(2);
    const assertion = expect(game).not.toBeBlank();
    if (reason) await expect(assertion, name).rejects.toThrow(reason);
    else await assertion;
  }
});
