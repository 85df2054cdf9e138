import { BLUE, decode, RED } from "./support/image.ts";
import { pixiGame } from "./support/pages.ts";
import { expect, runFrames, test } from "./support/test.ts";

const briefly = { timeout_frames: 2 };

/** No canvas until Play is pressed. While `state.flash` is 1, for one frame, "Hit!" shows on red. */
const GAME = `<style>.card, #slot { width: 40px; height: 40px; background: #00f } .best::after { content: "Record" }
  #hit { position: absolute; left: 300px; top: 0; padding: 10px; background: #f00 }</style>
  <div class="card" style="cursor: grab"><div>Ace</div></div><div id="slot" style="background: none"></div>
  <p id="score">Score: <b>0</b></p><p class="best">9</p><div id="hit" hidden>Hit!</div>
  <div id="play"><span style="pointer-events: none">Play</span></div><button hidden>Play</button>
  <input type="password" value="hunter2" aria-label="Code">
  <div data-sameframe-ignore><button>Tools</button></div>
  <button id="far" style="display: block; margin-top: 1500px; border: 0; padding: 9px; background: #f00">Far</button>
  <script>
    const state = (window.state = { flash: 0 });
    sameframe.expose({ state });
    slot.onpointerup = () => (score.firstElementChild.textContent = 10);
    play.addEventListener("click", () => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 30, height: 20 });
      canvas.getContext("2d").fillRect(0, 0, 9, 9);
      play.replaceWith(canvas);
    });
    requestAnimationFrame(function loop() {
      hit.hidden = --state.flash !== 1;
      requestAnimationFrame(loop);
    });
  </script>`;

async function catchFlash(game, capture = {}) {
  // Stepped time stands still on the last flash.
  await runFrames(game, 1);
  const wait = await game.arm({ target: { text: "Hit!" }, is: "visible" }, { on_met: { capture } });
  await game.page.evaluate("state.flash = 4");
  return decode((await wait.result()).capture).at(302, 2);
}

test("a page with no canvas is read, played and captured", async ({ open, page }) => {
  const game = await open(GAME, { clock: "stepped", eval: false });
  const described = await game.call("describe_scene");
  expect(described.dom.map(({ text, pressable }) => [text, pressable])).toEqual([
    ["Ace", true],
    ["", true],
    ["Score: 0", undefined],
    ["9", undefined],
    ["Play", true],
    ["Code", true],
    ["Far", true],
  ]);
  const password = { selector: "[type=password]" };
  const members = await game.call("list_members", { target: password });
  const everything = JSON.stringify([described, members, await game.call("get_scene_hierarchy")]);
  expect(everything).not.toMatch(/hunter2|Tools/);
  const counts = ["score", "Play", "Tools", "hunter2"].map((text) => game.getByText(text).count());
  expect(await Promise.all(counts)).toEqual([1, 1, 0, 0]);
  await expect(game.getByText("Record").count()).rejects.toThrow(/style sheet.*p\.best/);
  await expect(game.locator({ selector: "#" }).count()).rejects.toThrow("not a CSS selector");

  expect(await game.getByLabel("slot").boundingBox()).toEqual({
    x: 0,
    y: 40,
    width: 40,
    height: 40,
  });
  await game.locator({ selector: ".card", text: "Ace" }).drag(game.getByLabel("slot"));
  await game.waitFor({ target: { text: "Score" }, member: "text", value: "Score: 10" }, briefly);

  const whole = await game.call("capture_game_view");
  expect(whole).toMatchObject({ source: "screen", ...page.viewportSize() });
  expect(decode(whole).at(35, 35)).toEqual(BLUE);
  expect(await catchFlash(game)).toEqual(RED);
  expect(await catchFlash(game, { source: "screen", via: "html2canvas" })).toEqual(RED);
  const masked = await game.call("capture_game_view", { mask: [{ label: "card" }] });
  expect(decode(masked).at(35, 35)).toEqual([255, 0, 255, 255]);

  // Points count from the top of the page, however far it is scrolled.
  expect(decode(await game.getByText("Far").capture()).at(3, 3)).toEqual(RED);
  const { x, y } = await game.getByText("Far").click();
  expect(y).toBeGreaterThan(1500);
  const scrolled = await game.call("capture_game_view");
  expect(decode(scrolled).at(Math.round(x), Math.round(y - scrolled.origin.y) - 12)).toEqual(RED);

  // Confetti is no game's canvas, with or without another.
  await page.evaluate(`scrollTo(0, 0);
    const confetti = Object.assign(document.createElement("canvas"), { id: "confetti", width: 10, height: 10 });
    confetti.style = "position: fixed; inset: 0; width: 100%; height: 100%; pointer-events: none; z-index: 100";
    Object.assign(confetti.getContext("2d"), { fillStyle: "red" }).fillRect(5, 5, 5, 5);
    document.body.append(confetti)`);
  const party = decode(await game.call("capture_game_view"));
  expect([party.at(35, 35), party.at(party.width - 40, party.height - 40)]).toEqual([BLUE, RED]);
  await game.getByText("Score").waitFor(briefly);
  await game.getByLabel("slot").click();
  for (const target of [{ text: "Game over" }, { label: "boss" }])
    expect(await game.locator(target).count()).toBe(0);
  await expect(game.getByText("Record").count()).rejects.toThrow("style sheet");

  await game.getByText("Play").click();
  expect(await game.call("describe_scene")).toMatchObject({ width: 30, height: 20 });
  await page.evaluate("confetti.remove()");
  expect(await game.call("capture_game_view")).toMatchObject({ source: "camera", width: 30 });
  await page.evaluate(`document.querySelector("canvas").hidden = true`);
  expect(await game.call("capture_game_view", { source: "screen" })).toMatchObject(
    page.viewportSize(),
  );
  await page.evaluate(
    `document.querySelector("canvas").outerHTML = "<iframe width=900 height=600></iframe>"`,
  );
  await expect(game.getByText("Game over").count()).rejects.toThrow("iframe option");
});

test("text is found however its words are marked up, and a linked sheet and a moved, translucent box are drawn", async ({
  open,
  site,
}) => {
  const css = (response, text) => response.writeHead(200, { "content-type": "text/css" }).end(text);
  site.route("/main.css", (_, response) =>
    css(response, "@import 'slow.css'; body { background: red }"),
  );
  site.route("/slow.css", (_, response) =>
    setTimeout(css, 200, response, "i { display: inline-block }"),
  );
  const game = await open(
    `<link rel="stylesheet" href="/main.css"><h1><i>W</i><i>i</i><i>n</i></h1>
    <div style="display: flex"><span>Time</span><span>12</span></div><p>By <a href="#">us</a> all</p>
    <div style="position: absolute; top: 0; transform: translate(100px, 200px)">
      <div style="width: 20px; height: 20px; background: blue; opacity: 0.999; transform: scale(0.9)"></div></div>
    ${[8, 9, 10].map((cell) => `<button id="cell-${cell}">x</button>`).join("")}<script>document.querySelector("button").onclick = () => {}</script>`,
    { clock: "stepped" },
  );
  for (const text of ["Win", "Time 12", "By us all"])
    expect(await game.getByText(text).value("text")).toBe(text);
  expect(await game.getByText(/^Time \d+$/).evaluate((row) => row.childElementCount)).toBe(2);
  const { dom } = await game.call("describe_scene");
  expect(dom.at(-1)).toMatchObject({ text: "x", pressable: true });
  expect(dom.at(-1).points).toHaveLength(3);
  const drawn = await game.call("capture_game_view", { source: "screen", via: "html2canvas" });
  expect([decode(drawn).at(300, 200), decode(drawn).at(110, 210)]).toEqual([RED, BLUE]);
});

test("beside an engine, the DOM takes no target that may be meant for the scene", async ({
  open,
}) => {
  const html = `<h1 id="Boss">Start</h1><p>It is game over at <b id="lives">3</b> hits</p><p>Gold</p>`;
  const script = `app.stage.addChild(new PIXI.Text({ text: "Gold coins" }));`;
  const game = await open(pixiGame(script, { html }), { clock: "stepped" });
  await game.getByText("Game over").waitFor({ state: "hidden", ...briefly });
  await game.getByLabel("Boss").waitFor({ state: "hidden", ...briefly });
  await expect(game.getByText("Start").click({ timeout_s: 0.1 })).rejects.toThrow("no control");
  expect(await game.getByText("Gold").value("text")).toBe("Gold coins");
  expect((await game.call("get_scene_hierarchy")).total).toBe(2);

  expect(await game.locator({ selector: "#lives" }).value("text")).toBe("3");
  const { note } = await game.call("find_gameobjects", { target: { text: "game over" } });
  expect(note).toContain('within "/DOM"');
  expect(await game.locator("/DOM").getByText("game over").count()).toBe(1);
  expect(await game.getByText("Start").capture()).toMatchObject({ source: "screen" });
});

test("HTML drag and drop gives the events that a real mouse does", async ({ open, page }) => {
  const game = await open(
    `<style>div { width: 50px; height: 50px }</style>
    <div id="card" draggable="true"></div><div id="pile"></div><div id="table"></div><script>
      const log = [];
      card.onpointerdown = () => {};
      card.ondragstart = ({ dataTransfer }) => dataTransfer.setData("text/plain", "ace");
      pile.ondragover = (event) => event.preventDefault();
      for (const type of ["dragstart", "pointercancel", "pointerup", "click", "drop", "dragend"])
        addEventListener(type, ({ target, dataTransfer }) =>
          log.push([type, target.id, type === "drop" && dataTransfer.getData("text/plain")].join()));
    </script>`,
    { clock: "stepped" },
  );
  for (const place of ["pile", "table"]) {
    await page.mouse.move(25, 25);
    await page.mouse.down();
    for (const y of [35, 45, place === "pile" ? 75 : 125])
      await page.mouse.move(25, y, { steps: 2 });
    await page.mouse.up();
    const real = await page.evaluate("log.splice(0)");
    expect(real.includes("drop,pile,ace")).toBe(place === "pile");
    await game.getByLabel("card").drag(game.getByLabel(place), { frames: 20 });
    expect(await page.evaluate("log.splice(0)")).toEqual(real);
  }
});

for (const clock of ["stepped", "realtime"]) {
  test(`a one-frame state of the DOM is caught 100 times of 100, ${clock} @slow`, async ({
    open,
    page,
  }) => {
    await page.setViewportSize({ width: 400, height: 200 });
    const game = await open(GAME, { clock });
    for (let round = 0; round < 100; round++) expect(await catchFlash(game)).toEqual(RED);
  });
}
