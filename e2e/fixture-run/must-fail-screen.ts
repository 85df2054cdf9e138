import { expect } from "sameframe/playwright";
import { pixiGame } from "../support/pages.ts";
import { WEBGL } from "./pages.ts";

const BRIEFLY = { timeout: 50 };

/** Pixi shows `script`'s objects, in which `words` is the first of `texts` if the test must fail. */
const showing = (cause, texts, script, assert) => ({
  cause,
  async run({ game, open, broken }) {
    await open(pixiGame(`const words = ${JSON.stringify(texts[broken ? 0 : 1])}; ${script}`));
    await assert(game);
  },
});
const TEXT = `app.stage.addChild(new PIXI.Text({ label: "Title", text: words }))`;

/** Asks for a text that is not there, of a canvas that cannot be read if the test must fail. */
const blind = (assert) => ({
  cause: /Cannot tell whether .*Game Over.* is on the screen/,
  async run({ game, open, broken }) {
    await open(broken ? WEBGL : pixiGame());
    await assert(game.getByText("Game Over"));
  },
});

/** A parent that draws its child itself and keeps it out of Pixi's own pass, as Spine does. */
const IN_SLOT = `class Skeleton extends PIXI.Container {
    collectRenderables(...pass) {
      for (const child of this.children) {
        child.includeInBuild = true;
        child.collectRenderables(...pass);
        child.includeInBuild = false;
      }
    }
  }
  const title = app.stage.addChild(new Skeleton()).addChild(${TEXT});
  title.includeInBuild = false;`;

/** The tests of `MUST_FAIL` that ask what the game shows. */
export const ON_THE_SCREEN = {
  "toBeHidden cannot read the canvas": blind((text) => expect(text).toBeHidden()),
  "not.toBeVisible cannot read the canvas": blind((text) => expect(text).not.toBeVisible()),
  "count cannot read the canvas": blind(async (text) => expect(await text.count()).toBe(0)),

  "a text shows with typographic punctuation": showing(
    /toBeHidden.*the last value was "visible"/s,
    ["Don’t save – wait…", "Do save – wait…"],
    TEXT,
    (game) => expect(game.getByText("Don't save - wait...")).toBeHidden(BRIEFLY),
  ),
  "a text shows in a skeleton's slot": showing(
    /toBeHidden.*the last value was "visible"/s,
    ["Game Over", "Play"],
    IN_SLOT,
    (game) => expect(game.getByText("Game Over")).toBeHidden(BRIEFLY),
  ),
  "a text shows with style tags": showing(
    /not\.toHaveText.*the last value was "Game Over"/s,
    ["<r>Game</r> Over", "<r>Game</r> On"],
    `${TEXT}.style.tagStyles = { r: { fill: "red" } }`,
    (game) => expect(game.getByLabel("Title")).not.toHaveText("Game Over", BRIEFLY),
  ),
  "a negated matcher reads one of several objects": showing(
    /matches several objects/,
    ["Title", "Other"],
    `${TEXT}; box(words, 0xff0000)`,
    (game) => expect(game.getByLabel("Title")).not.toHaveValue("x", -1),
  ),
  "a text is looked for while the game is still loading": {
    cause: /toBeHidden/,
    async run({ game, page, site, broken }) {
      const loading = `await new Promise((resolve) => { window.finish = resolve; });
        const words = "${broken ? "Game Over" : "Play"}"; ${TEXT}; loaded();`;
      const hold =
        "<script>sameframe.holdReady(new Promise((r) => { window.loaded = r; }))</script>";
      await page.goto(site.page(pixiGame(loading, { html: hold })));
      await expect.poll(() => page.evaluate("'finish' in window")).toBe(true);
      await Promise.all([
        expect(game.getByText("Game Over")).toBeHidden(broken ? BRIEFLY : { timeout: 0 }),
        game.status().then(() => page.evaluate("finish()")),
      ]);
    },
  },
};
