import { readFileSync } from "node:fs";
import { decode, RED } from "./support/image.ts";
import { pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const REPLACED =
  `Map Set WeakMap WeakSet WeakRef Promise JSON Reflect Proxy Symbol Math Number String
  Date Error RegExp Node Element HTMLElement Event EventTarget MouseEvent PointerEvent KeyboardEvent
  URL Blob Worker Animation ImageData OffscreenCanvas MessageChannel MutationObserver AbortController
  Uint8Array queueMicrotask getComputedStyle createImageBitmap structuredClone dispatchEvent
  parseFloat atob btoa`.split(/\s+/);
const ADDED =
  `toJSON then get set value has apply extend clone each type name id key target text all
  any not signal once error message code frame options width label host`.split(/\s+/);

/** What old games and their libraries do at the top of a classic script. */
const HOSTILE = `<script>
  const mine = () => { throw new RangeError("The harness called the game's own function"); };
  for (const name of ${JSON.stringify(ADDED)}) Object.prototype[name] = function () {};
  Array.prototype.toJSON = () => "a list";
  Array.prototype.last = function () { return this[this.length - 1]; };
  Array.from = Object.keys = mine;
  ${REPLACED.map((name) => `function ${name}() { mine(); }`).join("\n")}
  var Image = {}, Audio = null, scrollX = 900, devicePixelRatio = 7, event = "match", crypto = 0;
  class Text {}
  let performance = "good";
</script>`;

/** It uses no global but those that a page cannot replace. */
const GAME = `<canvas width="64" height="48" style="display: block"></canvas><button>Go</button><script>
  const context = document.querySelector("canvas").getContext("2d");
  const state = { score: 0, keys: [], clicks: 0, loot: null };
  sameframe.expose({ state });
  document.onkeydown = (event) => state.keys.push(event.code);
  document.onclick = () => state.clicks++;
  requestAnimationFrame(function loop() {
    context.fillStyle = state.score > 0 ? "lime" : "red";
    context.fillRect(0, 0, 64, 48);
    requestAnimationFrame(loop);
  });
  sameframe.registerCommand({
    name: "echo",
    description: "For a test.",
    args: sameframe.z.object({ items: sameframe.z.array(sameframe.z.object({ n: sameframe.z.int() })) }),
    handler: ({ items }) => ({ items, ordinary: items[0] instanceof Object }),
  });
</script>`;

const met = { state: "met" };
const SCRIPT = [
  ["editor_pause", { playMode: "paused" }],
  ["editor_step 2", { stepped: 2 }],
  ["editor_play", { playMode: "playing" }],
  [`echo '[{"n":1}]'`, { items: [{ n: 1 }], ordinary: true }],
  ["set_value state.score 5", { value: 5, previous: 0 }],
  ["undo", { undone: "set_value" }],
  [`batch '[{"command":"set_value","params":{"member":"state.loot","value":{"gold":[1]}}}]'`, {}],
  ["eval 'console.log(state.loot), [state.loot instanceof Object]'", [true]],
  ["console 1", { entries: [{ message: `{"gold":[1]}` }] }],
  ["list_members state", {}],
  ["get_performance_stats", {}],
  [`set_time_settings '{"timeScale":1}' --confirm`, { dryRun: false }],
  ["simulate_key KeyW", {}],
  ["simulate_pointer 5 5", {}],
  [`simulate_pointer --target '{"text":"Go"}'`, {}],
  ["get_input_timeline", {}],
  ["get_value state", { value: { keys: ["KeyW"], clicks: 2 } }],
  [`wait_for '{"target":{"text":"Go"},"is":"clickable"}'`, met],
  [
    `wait_for '{"all":[{"member":"state.clicks","value":2},{"expression":"state.score === 0"}]}' --on_met '{"capture":{"after":2}}'`,
    met,
  ],
  ["capture_game_view", { width: 64, height: 48 }],
  ["capture_game_view --width 32 --save_path small.png", { width: 32, height: 24 }],
  ["capture_game_view screen --via html2canvas", { via: "html2canvas" }],
  ["capture_game_view screen", {}],
  ["find_gameobjects 1", { total: 0 }],
];

const tag = (name) => `<script src="/${name}"></script>`;

test.beforeEach(({ site }) => {
  for (const name of ["runtime.js", "editor.js"]) {
    site.route(`/${name}`, (_, response) =>
      response
        .writeHead(200, { "content-type": "text/javascript" })
        .end(readFileSync(`dist/${name}`)),
    );
  }
});

for (const clock of ["stepped", "realtime"]) {
  test(`commands work on a page that replaces globals and adds to prototypes, ${clock}`, async ({
    open,
    page,
  }) => {
    const game = await open(HOSTILE + GAME + tag("editor.js"), { clock });
    for (const [line, result] of SCRIPT)
      expect(await game.exec(line), line).toMatchObject({ result });
    await page.keyboard.press("Control+Backquote");
    await page.getByRole("combobox", { name: "Command line" }).pressSequentially("eval 6*7\n");
    await expect(page.getByRole("log")).toContainText("42");
    expect(await page.pageErrors()).toEqual([]);
  });

  test(`and where it did so before the runtime's script tag, ${clock}`, async ({ page, site }) => {
    const options = `<script>__sameframeOptions = { clock: "${clock}", eval: true }</script>`;
    const started = page.waitForEvent("worker");
    await page.goto(site.page(HOSTILE + options + tag("runtime.js") + GAME + tag("editor.js")));
    const worker = await started;
    // Playwright's own `evaluate` does not work in this page, so the calls go by the worker.
    for (const [commandLine, result] of SCRIPT) {
      const call = { op: "exec", request: { commandLine, whenReady: true } };
      const sent = JSON.stringify([{ type: "call", id: 1, call }]);
      const reply = await worker.evaluate(async (text) => (await sameframe).exchange(text), sent);
      expect(JSON.parse(reply)[0].outcome, commandLine).toMatchObject({ result });
    }
    expect(await page.pageErrors()).toEqual([]);
  });
}

test("such a game is stepped and captured in an iframe too", async ({ open, site }) => {
  const iframe = `<iframe name="game" style="margin-top: 2000px" src="${site.page(HOSTILE + GAME)}"></iframe>`;
  const game = await open(iframe, { clock: "stepped", iframe: "game" });
  expect(await game.exec("editor_step 2")).toMatchObject({ result: { stepped: 2 } });
  expect(decode(await game.call("capture_game_view", { source: "screen" })).at(5, 5)).toEqual(RED);
});

test("a Pixi scene is read and edited where the game has added to prototypes", async ({ open }) => {
  // Pixi itself bears only such additions as these, which are not enumerable.
  const game = await open(
    pixiGame(`box("Hero", 0xff0000).eventMode = "static";
      for (const name of ["toJSON", "then", "all", "not", "member", "within", "nth", "field"])
        Object.defineProperty(Object.prototype, name, { value() {}, writable: true, configurable: true });
      Array.prototype.toJSON = () => "a list";
      window.Text = window.Node = window.Image = window.URL = class {};`),
    { clock: "stepped" },
  );
  const script = [
    ["create_gameobject Team", { hierarchyPath: "/Team" }],
    ["set_parent /Hero /Team", { hierarchyPath: "/Team/Hero" }],
    ["set_value x 30 /Team/Hero", { value: 30 }],
    ["get_value position /Team/Hero", { value: { x: 30, y: 0 } }],
    [`find_gameobjects '{"type":"Sprite"}'`, { objects: [{ label: "Hero" }] }],
    [`wait_for '{"target":"/Team/Hero","is":"clickable"}'`, met],
    ["simulate_pointer --target /Team/Hero", { x: 40, y: 10 }],
    ["describe_scene", {}],
    ["get_scene_hierarchy", {}],
    ["capture_scene_view", {}],
    ["delete_gameobject /Team", {}],
  ];
  for (const [line, result] of script)
    expect(await game.exec(line), line).toMatchObject({ result });
});
