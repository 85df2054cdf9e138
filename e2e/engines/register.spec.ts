import { canvasGame } from "../support/pages.ts";
import { expect, test } from "../support/test.ts";

/** An adapter for a page that shows one word. `reader` and `view` replace some of its members. */
const WORDS = `window.words = (reader = {}, view = {}) => ({ name: "Words", install(host) {
  const word = { isWord: true };
  const own = {
    describe: () => "words",
    canvas: () => document.querySelector("canvas") ?? undefined,
    trees: () => [word],
    bounds: () => ({ x: 0, y: 0, width: 0.5, height: 0.5 }),
    ...view,
  };
  host.addView(own);
  return {
    isNode: (value) => "isWord" in value, parent: () => null, children: () => [], types: () => ["Word"],
    isVisible: () => true, draws: () => true, label: () => "greeting", text: () => "Hello",
    ...reader,
  };
} });`;
const GAME = canvasGame(
  `onFrame(() => { context.clearRect(0, 0, 64, 48); context.fillText("Hello", 0, 20); });`,
);

test("an adapter from an init script reads the game from its start", async ({ open, page }) => {
  const game = await open(GAME, { clock: "stepped" });
  await page.addInitScript(`${WORDS} window.sameframe?.registerEngine(words());`);
  await game.goto(page.url());
  expect((await game.status()).renderer).toBe("words");
  await game.getByLabel("greeting").click();
});

test("a late adapter takes its canvas over, and a bad one is told why", async ({ open, page }) => {
  const game = await open(GAME, { clock: "stepped" });
  const register = (adapter) => page.evaluate(`${WORDS} sameframe.registerEngine(${adapter})`);
  const found = async () =>
    (await game.call("find_gameobjects", { target: { text: "Hello" } })).objects;
  await game.call("editor_step");
  expect(await found()).toMatchObject([{ type: "Text" }]);
  await register("words()");
  expect(await found()).toMatchObject([{ type: "Word", label: "greeting" }]);
  await register(`words({ label: () => "mended" })`);
  expect(await found()).toMatchObject([{ label: "mended" }]);

  for (const [adapter, message] of [
    ["", /It got undefined/],
    ["words", /It got a function/],
    ["{ install() {} }", /has no name/],
    [`{ name: "Words" }`, /has no install function/],
    [`{ ...words(), name: "Phaser" }`, /Phaser is built in/],
  ])
    await expect(register(adapter)).rejects.toThrow(message);

  for (const [adapter, message] of [
    [`{ name: "Words", install() { throw new Error("No game"); } }`, /failed: No game/],
    [`{ name: "Words", async install() {} }`, /must not be async/],
    [`{ name: "Words", install() {} }`, /lacks the functions isNode, parent/],
    [`{ name: "Words", install(host) { host.rendered({}); return {}; } }`, /adapter failed/],
    [`words({ label: "name" })`, /lacks the functions label/],
    ["words({}, { bounds: undefined })", /A view lacks the functions bounds/],
    [`words({}, { canvas: () => "#game" })`, /canvas\(\) must return an element/],
  ]) {
    await register(adapter);
    await game.call("editor_step");
    expect(await found(), adapter).toMatchObject([{ type: "Text" }]);
    expect((await game.call("console")).entries.at(-1).message, adapter).toMatch(message);
  }

  for (const [adapter, message] of [
    ["words({ children: () => new Set() })", /children\(\) must return an array/],
    ["words({ text: () => 7 })", /text\(\) must return a string or undefined, but gave 7/],
    ["words({ isVisible() {} })", /isVisible\(\) must return a boolean/],
    ["words({}, { bounds: () => ({ w: 1, h: 1 }) })", /x, y, width, height.*gave \{ w, h \}/],
  ]) {
    await register(adapter);
    await expect(game.getByText("Hello").waitFor({ timeout_frames: 2 })).rejects.toMatchObject({
      errorCode: "unsupported",
      message: expect.stringMatching(message),
    });
  }
});
