import { attach } from "sameframe/playwright";
import { serveGame, withPixi } from "./support/games.ts";
import { BLUE, decode, GREEN, RED } from "./support/image.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const BARE_RENDERER = `<script src="/pixi.js"></script><script type="module">
  const renderer = new PIXI.WebGLRenderer();
  await renderer.init({ width: 40, height: 40 });
  document.body.append(renderer.canvas);
  const scene = new PIXI.Container();
  scene.addChild(new PIXI.Sprite({ texture: PIXI.Texture.WHITE, tint: 0xff0000, width: 40, height: 40 }));
  renderer.render(scene);
</script>`;

for (const [pixi, version] of [
  ["pixi-oldest", "8.0.0"],
  ["pixi-middle", "8.14.0"],
]) {
  test(`Pixi ${version} is found from a script tag, with a bare renderer or an Application`, async ({
    open,
    site,
  }) => {
    const game = await open(withPixi(site, pixi, BARE_RENDERER));
    expect((await game.status()).renderer).toBe(`pixi ${version} webgl`);
    expect(decode(await game.call("capture_game_view")).at(5, 5)).toEqual(RED);

    await game.goto(site.page(withPixi(site, pixi, pixiGame(`box("Hero", 0x00ff00)`))));
    await game.call("editor_pause");
    await game.call("eval", { code: "stage.children[0].x = 100" });
    expect(decode(await game.call("capture_game_view")).at(105, 5)).toEqual(GREEN);
  });

  test(`Pixi ${version} is found in a minified bundle`, async ({ page, site }) => {
    const game = await attach(page, { clock: "stepped" });
    const status = await game.goto(await serveGame(site, "gems", { pixi }));
    expect(status).toMatchObject({ frame: 1, renderer: expect.stringMatching(/^pixi 8/) });
    await game.waitFor(
      { member: "stage.children.0.playButton.y", value: 350 },
      { tolerate_missing: true },
    );
    expect((await game.call("get_value", { member: "app.screen.width" })).value).toBe(640);
  });
}

test("of several canvases the largest is the game, unless an option picks another", async ({
  browser,
  site,
}) => {
  const url = site.page(`<canvas id="chart" width="20" height="20"></canvas>
    <script src="/pixi.js"></script><script type="module">
      Object.assign(chart.getContext("2d"), { fillStyle: "blue" }).fillRect(0, 0, 20, 20);
      for (const [id, width, background] of [["map", 30, 0x00ff00], ["world", 90, 0xff0000]]) {
        const app = new PIXI.Application();
        await app.init({ width, height: 30, background });
        document.body.append(Object.assign(app.canvas, { id }));
      }
    </script>`);
  async function look(canvas) {
    const page = await browser.newPage();
    const game = await attach(page, { clock: "stepped", canvas });
    await game.goto(url);
    const image = decode(await game.call("capture_game_view"));
    await page.close();
    return image.at(5, 5);
  }
  expect([await look(), await look("#map"), await look("#chart")]).toEqual([RED, GREEN, BLUE]);
  await expect(look("##")).rejects.toThrow("not a CSS selector");
});

for (const origin of ["the same", "another"]) {
  test(`a game in an iframe of ${origin} origin is stepped, photographed and played`, async ({
    open,
    site,
  }) => {
    const url = site.page(
      `<div style="height: 7px"></div>${canvasGame(`state.frame = 0;
        onFrame(() => { state.frame++; context.fillStyle = "red"; context.fillRect(0, 0, 64, 48); });
        state.log = [];
        context.canvas.onclick = ({ offsetX, offsetY }) => state.log.push([offsetX, offsetY]);
        onkeydown = ({ code }) => state.log.push(code);`)}
      <div style="position: absolute; left: 54px; top: 45px; width: 10px; height: 10px; background: blue"></div>`,
    );
    const same = origin === "the same";
    const game = await open(
      `<iframe src="${site.page(canvasGame())}"></iframe><div style="height: ${same ? 30 : 900}px"></div>
      <iframe id="game" src="${same ? url : url.replace("127.0.0.1", "localhost")}"
        style="margin-left: 33px; border: 5px solid; padding: 3px"></iframe>`,
      { clock: "stepped", iframe: same ? "#game" : "//localhost" },
    );
    await game.waitFor({ member: "state.frame", value: 50 });
    const hasRun = (frame) => frame.evaluate(`Symbol.for("sameframe.natives") in window`);
    expect((await Promise.all(game.page.frames().map(hasRun))).filter(Boolean)).toHaveLength(1);
    for (const via of ["browser", "html2canvas"]) {
      const image = decode(await game.call("capture_game_view", { source: "screen", via }));
      const corners = [image.at(0, 0), image.at(53, 47), image.at(54, 38), image.at(63, 47)];
      expect(corners, via).toEqual([RED, RED, BLUE, BLUE]);
    }
    await game.call("simulate_pointer", { x: 10, y: 20 });
    await game.call("simulate_key", { key: "w" });
    expect((await game.call("get_value", { member: "state.log" })).value).toEqual([
      [10, 20],
      "KeyW",
    ]);
  });
}

test("the game is followed through redirects, and is kept through same-page navigation and popups", async ({
  page,
  site,
}) => {
  const url = site.page(canvasGame());
  const game = await attach(page, { clock: "stepped" });
  const moved = site.route("/moved", (_, response) =>
    response.writeHead(302, { location: url }).end(),
  );
  expect(await game.goto(moved, { timeout: 0 })).toMatchObject({ url });
  const { pageId } = await game.goto(site.page(`<script>location.replace("${url}")</script>`));
  const wait = await game.arm({ member: "state.done", value: true }, { tolerate_missing: true });
  await game.goto(`${url}#shop`);
  const popup = page.waitForEvent("popup");
  await page.evaluate(`history.pushState({}, "", "?level=2"); void open("${url}")`);
  await (await popup).waitForLoadState();
  await page.evaluate("state.done = true");
  expect(await wait.result()).toMatchObject({ met: true });
  expect(await game.status()).toMatchObject({ pageId });
});

test("two iframes that match are refused, until one has gone", async ({ open, page, site }) => {
  const framed = (name) => site.page(canvasGame(`state.name = "${name}"`));
  const game = await open(`<iframe src="${framed("old")}"></iframe>`, { iframe: "iframe" });
  await page.evaluate(
    `document.body.insertAdjacentHTML("beforeend", '<iframe src="${framed("new")}"></iframe>')`,
  );
  await expect
    .poll(() => game.status())
    .toMatchObject({ error: expect.stringContaining("More than one iframe") });
  await page.evaluate(`document.querySelector("iframe").remove()`);
  expect((await game.call("get_value", { member: "state.name" })).value).toBe("new");
});

test("a call that waits for a page keeps its timeout, can be canceled, and then never runs", async ({
  page,
  site,
}) => {
  const game = await attach(page);
  const cancel = new AbortController();
  const set = (name, options) => game.exec("eval", { code: `window.${name} = true` }, options);
  const answers = [set("late", { timeout: 1 }), set("dropped", { signal: cancel.signal })];
  cancel.abort();
  expect(await Promise.all(answers)).toMatchObject([
    { errorCode: "timeout", error: expect.stringContaining("never ran") },
    { errorCode: "canceled" },
  ]);
  await game.goto(site.page(canvasGame()));
  expect(await page.evaluate("['late' in window, 'dropped' in window]")).toEqual([false, false]);
});

test("dialogs are logged with their answers, and Playwright's own handlers still answer them", async ({
  open,
  page,
}) => {
  const game = await open(canvasGame(), { clock: "stepped" });
  const code = `[alert("Saved"), confirm("Quit?"), prompt("Name?")]`;
  expect(await game.call("eval", { code })).toEqual([null, false, null]);
  page.on("dialog", (dialog) => dialog.accept("Ada"));
  expect(await game.call("eval", { code })).toEqual([null, true, "Ada"]);
  const { entries } = await game.call("console");
  expect(entries.map(({ source, level, message }) => `${source} ${level} ${message}`)).toEqual([
    'dialog info alert("Saved")',
    expect.stringMatching(/^dialog warn confirm\("Quit\?"\) gave false.*page.on\("dialog"/),
    expect.stringMatching(/^dialog warn prompt\("Name\?"\) gave null/),
    'dialog info alert("Saved")',
    'dialog info confirm("Quit?") gave true.',
    'dialog info prompt("Name?") gave "Ada".',
  ]);
});
