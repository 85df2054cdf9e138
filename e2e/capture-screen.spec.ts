import { attach } from "sameframe/playwright";
import { BLACK, BLUE, decode, distance, GREEN, RED } from "./support/image.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, idle, test } from "./support/test.ts";

const WAYS = ["browser", "html2canvas"];

// The 200x100 canvas is shown at 400x200, 1000 px down the page.
const STYLED_HUD = pixiGame(
  `box("Square", 0xff0000, 0, 80);
  const shadow = document.querySelector("#host").attachShadow({ mode: "open" });
  shadow.innerHTML = "<style>div { height: 40px; background: blue }</style><div></div>";
  const face = new FontFace("Scripted", "url(/font.woff2)");
  document.fonts.add(face);
  state.resizes = 0;
  addEventListener("resize", () => state.resizes++);
  sameframe.holdReady(Promise.all([face.load(), document.fonts.load("40px Sheet")]));`,
  {
    html: `<style>
      @font-face { font-family: Sheet; src: url(/font.woff2) }
      body { height: 3000px }
      #game { position: absolute !important; left: 100px; top: 1000px }
      canvas { width: 400px; height: 200px }
      .hud { position: absolute; top: 1000px; width: 40px; height: 40px }
      .text { top: 1060px; width: auto; font-size: 40px; line-height: 40px; color: white }
    </style>
    <div class="hud" style="left: 100px; background: oklch(0.8664 0.2948 142.5)"></div>
    <div class="hud" style="left: 200px; background: color-mix(in srgb, red, blue)"></div>
    <div class="hud" style="left: 300px" id="host"></div>
    <div class="hud text" style="left: 110px; font-family: Sheet">MMM</div>
    <div class="hud text" style="left: 310px; font-family: Scripted">MMM</div>
    <div class="hud" style="left: 400px; background: red" data-sameframe-ignore></div>`,
  },
);

/** The leftmost and rightmost columns, from `left` on, that have any of the white text. */
function textExtent(image, left) {
  const columns = Array.from({ length: 200 }, (_, x) => left + x).filter((x) =>
    Array.from({ length: 50 }, (_, y) => image.at(x, 55 + y)).some(([red]) => red > 128),
  );
  return [columns[0], columns.at(-1)];
}

for (const [place, scrollTop] of [
  ["in view", 900],
  ["partly out of view", 1100],
]) {
  test(`both ways show a styled HUD over a scaled canvas that is ${place}`, async ({
    open,
    page,
  }) => {
    const game = await open(STYLED_HUD);
    await page.evaluate(`scrollTo(0, ${scrollTop})`);
    const extents = [];
    for (const via of WAYS) {
      const capture = await game.call("capture_game_view", { source: "screen", via, width: 400 });
      expect(capture).toMatchObject({ source: "screen", via, width: 400, height: 200, scale: 1 });
      const image = decode(capture);
      for (const y of [1, 38]) {
        expect(distance(image.at(1, y), GREEN), via).toBeLessThanOrEqual(4);
        expect(distance(image.at(138, y), [128, 0, 128, 255]), via).toBeLessThanOrEqual(1);
        expect([image.at(201, y), image.at(242, y), image.at(320, y)], via).toEqual([
          BLUE,
          BLACK,
          BLACK,
        ]);
      }
      expect(image.at(5, 195), via).toEqual(RED);
      extents.push([...textExtent(image, 0), ...textExtent(image, 200)]);
    }
    expect(distance(extents[0], extents[1])).toBeLessThanOrEqual(1);
    expect(await page.evaluate("[scrollY, state.resizes]")).toEqual([scrollTop, 0]);
  });
}

test("both ways show animations halfway, as they are on the paused frame", async ({
  open,
  page,
}) => {
  const game = await open(
    pixiGame(`box("Square", 0xff0000, 0, 80);`, {
      html: `<style>
        @keyframes fade { from { opacity: 0 } to { opacity: 1 } }
        .banner, #pseudo::after { position: absolute; top: 0; width: 40px; height: 40px; background: white }
        .on #keyframes, .on #pseudo::after { animation: fade 1s linear }
        #pseudo::after { content: ""; left: 150px }
        #transition { opacity: 0; transition: opacity 1s linear }
        .on #transition { opacity: 1 }
      </style>
      <div class="banner" id="keyframes" style="left: 0"></div>
      <div class="banner" id="transition" style="left: 50px"></div>
      <div class="banner" id="scripted" style="left: 100px"></div>
      <div id="pseudo"></div>`,
    }),
  );
  await game.call("editor_pause");
  await page.evaluate(
    `document.body.className = "on"; void scripted.animate({ opacity: [0, 1] }, 1000)`,
  );
  await idle(game, 0.2);
  await game.call("editor_step", { frames: 30 });
  await idle(game, 0.2);
  for (const via of WAYS) {
    const image = decode(await game.call("capture_game_view", { source: "screen", via }));
    for (const x of [20, 70, 120, 170]) {
      expect(distance(image.at(x, 20), [128, 128, 128, 255]), `${via} at ${x}`).toBeLessThanOrEqual(
        2,
      );
    }
    expect(image.at(10, 90), via).toEqual(RED);
  }
});

/** Each is an 8 px square that is green only if it is drawn as the browser draws it. */
const GREEN_SQUARES = {
  hovered: `<style>#hud:hover .hovered { background: lime }</style><p class="hovered"></p>`,
  focused: `<style>p:focus { background: lime; outline: 0 }</style><p id="focused" tabindex="0"></p>`,
  checked: `<style>:checked + p { background: lime }</style><input id="tick" type="checkbox" hidden><p></p>`,
  first: `<style>.first::before { content: "" } .first > :first-child { background: lime }</style>
    <div class="first"><p></p></div>`,
  custom: `<style>x-bar:defined > p { background: lime }</style><x-bar level="1"><p></p></x-bar>`,
  closed: `<div id="sealed"></div>`,
  ignored: `<div style="margin-top: -8px"><p data-sameframe-ignore></p><p style="background: lime"></p></div>`,
  symbol: `<svg display="none"><symbol id="icon"><path d="M0 0h8v8H0" fill="currentColor"/></symbol></svg>
    <svg color="lime" display="block"><use href="#icon"/></svg>`,
  revoked: `<img id="revoked" style="display: block" onload="top.effects?.push('onload')">`,
  canvas: `<canvas id="minimap" width="8" height="8" style="display: block"></canvas>`,
  scrolled: `<div id="list" style="height: 8px; overflow: hidden; scroll-behavior: smooth">
    <p style="height: 900px"></p><p style="background: lime"></p></div>`,
  popover: `<p id="tip" popover="manual" style="inset: 0 auto auto 88px; background: lime"></p>`,
};

test("html2canvas shows states, shadow trees and the top layer as the browser does, unseen by the game", async ({
  open,
  page,
}) => {
  const cells = Object.values(GREEN_SQUARES).map((square) => `<div class="cell">${square}</div>`);
  const game = await open(
    `<style>
      p, .cell, dialog { width: 8px; height: 8px; margin: 0; padding: 0; border: 0; overflow: hidden }
      #hud { position: fixed; display: flex; transform: scale(1) }
      dialog { inset: 20px auto auto 0; background: red; outline: 0 } dialog::backdrop { background: blue }
    </style>
    <div id="hud">${cells.join("")}<dialog id="menu"></dialog></div>
    <progress style="position: absolute; top: 30px"></progress>
    <iframe style="position: absolute; top: 300px" srcdoc="<script>top.effects?.push('iframe')</script>"></iframe>
    <canvas id="unused" width="1" height="1" style="position: absolute"></canvas>
    ${canvasGame(`context.canvas.width = 100;
      customElements.define("x-bar", class extends HTMLElement {
        constructor() {
          super();
          window.effects?.push("constructor");
          this.attachShadow({ mode: "open" }).innerHTML = "<div><slot></slot></div>";
        }
      });
      sealed.attachShadow({ mode: "closed" }).innerHTML = "<style>div { height: 8px; background: lime }</style><div></div>";
      Object.assign(minimap.getContext("2d"), { fillStyle: "lime" }).fillRect(0, 0, 8, 8);
      sameframe.holdReady(new Promise((resolve) => minimap.toBlob(resolve)).then(async (blob) => {
        revoked.src = URL.createObjectURL(blob);
        await new Promise((resolve) => revoked.addEventListener("load", resolve));
        URL.revokeObjectURL(revoked.src);
      }));
      tick.checked = true;
      list.scrollTo({ top: 900, behavior: "instant" });
      tip.showPopover();
      focused.focus();`).replace(
      'querySelector("canvas")',
      'querySelector("body > canvas:not([id])")',
    )}`,
  );
  await page.mouse.move(4, 4);
  await page.evaluate(`window.effects = [];
    new MutationObserver(() => effects.push("mutation")).observe(hud, { subtree: true, attributes: true, childList: true });
    addEventListener("blur", () => effects.push("blur"), true)`);
  const shoot = (via) => game.exec("capture_game_view", { source: "screen", via });
  for (const via of WAYS) {
    const { result, warnings } = await shoot(via);
    const image = decode(result);
    const wrong = Object.keys(GREEN_SQUARES).filter(
      (_, index) => distance(image.at(index * 8 + 4, 4), GREEN) > 0,
    );
    expect(wrong, via).toEqual([]);
    expect(warnings?.[0].split(".")[0], via).toBe(
      via === "html2canvas" ? "html2canvas could not draw <progress>" : undefined,
    );
  }
  const aftermath =
    "[effects, document.documentElement.children.length, !!unused.getContext('bitmaprenderer')]";
  expect(await page.evaluate(aftermath)).toEqual([[], 2, true]);

  await page.evaluate("menu.showModal()");
  for (const via of WAYS) {
    const image = decode((await shoot(via)).result);
    expect([image.at(4, 4), image.at(4, 24)], via).toEqual([BLUE, RED]);
  }
});

for (const [policy, nonce] of [
  ["'nonce-short'", "short"],
  ["'self'", ""],
]) {
  test(`both ways show a dark, fullscreen page without its ignored parts, under style-src ${policy}`, async ({
    page,
    site,
  }) => {
    const rules = `body, p, dialog { margin: 0; padding: 0; border: 0 }
      canvas, dialog { position: fixed; top: 0 }
      p, dialog { width: 8px; height: 8px; background: red; transition: all 9s }
      #shown { background: lime } @media (prefers-color-scheme: dark) { #shown { background: red } }
      #faded { animation: fade 0s forwards } @keyframes fade { to { opacity: 1 } }`;
    const html = `<meta name="color-scheme" content="dark"><style>#shown { opacity: 0 }</style>
      ${nonce && `<style nonce="${nonce}">${rules}</style>`}
      <p id="shown"></p><p data-sameframe-ignore></p><p id="faded" data-sameframe-ignore></p>
      <div id="host"></div><div data-sameframe-ignore><dialog id="menu"></dialog></div>
      ${canvasGame(`const root = host.attachShadow({ mode: "closed" });
        root.innerHTML = "<p data-sameframe-ignore></p>";
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(\`${rules}\`);
        for (const tree of ${nonce ? "[root]" : "[root, document]"}) tree.adoptedStyleSheets = [sheet];`)}`;
    await page.emulateMedia({ colorScheme: null });
    const game = await attach(page, { clock: "stepped" });
    await game.goto(site.page(html, { "content-security-policy": `style-src ${policy}` }));
    await page.evaluate(
      "document.documentElement.requestFullscreen().then(() => menu.showModal())",
    );
    const isDark = await page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches");
    const behind = [18, 18, 18, 255];
    for (const via of WAYS) {
      const image = decode(await game.call("capture_game_view", { source: "screen", via }));
      const column = [4, 12, 20, 28].map((y) => image.at(4, y));
      expect(column, via).toEqual([isDark ? RED : GREEN, behind, behind, behind]);
    }
  });
}

test("screen uses the browser under Playwright, and input that came meanwhile is not lost", async ({
  open,
  page,
}) => {
  const game = await open(
    pixiGame(`state.keys = ""; addEventListener("keydown", ({ key }) => { state.keys += key; });`),
  );
  const screenshot = page.screenshot.bind(page);
  let keysDuring: unknown;
  page.screenshot = async (options) => {
    await page.keyboard.type("ab");
    keysDuring = await page.evaluate("state.keys");
    return screenshot(options);
  };
  expect(await game.call("capture_game_view", { source: "screen" })).toMatchObject({
    via: "browser",
  });
  expect([keysDuring, await page.evaluate("state.keys")]).toEqual(["", "ab"]);
});

test("a screenshot that never comes releases the game with an error", async ({ open, page }) => {
  const game = await open(pixiGame());
  page.screenshot = () => new Promise(() => {});
  const result = await game.waitFor(
    { member: "Time.frameCount", op: "changed" },
    { on_met: { capture: { source: "screen" } } },
  );
  expect(result.onMetError).toContain("over 5000 ms");
  await game.waitFor({ member: "Time.frameCount", op: "greaterThan", value: result.frame });
});
