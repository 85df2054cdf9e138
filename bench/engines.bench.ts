/** The same figures for every built-in engine, on its fixture from the conformance suite. */
import assert from "node:assert";
import { readdirSync } from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { serveModule } from "../e2e/support/games.ts";
import { decode, RED } from "../e2e/support/image.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide, timed } from "./measure.ts";

const FIXTURES = path.join(import.meta.dirname, "../e2e/engines/fixtures");
const [FEW, MANY] = [1000, 10_000];
const FLASHES = 100;

interface Engine {
  name: string;
  html: string;
}

/** Adds squares of the texture `tile`, in rows. It is a string because it runs in the page. */
const addTiles = (count: number, size: number, perRow: number, left: number) =>
  `Promise.all(Array.from({ length: ${count} }, async (_, index) => {
    const tile = await fixture.square({ label: "tile", url: "/art/tile.png", size: ${size}, onPress() {} });
    fixture.place(tile, ${left} + (index % ${perRow}) * ${size}, Math.floor(index / ${perRow}) * ${size});
  })).then(() => 0)`;

/** On the stepped clock, loads land only while frames run. */
async function openWith(lab: Lab, { html }: Engine, code: string) {
  const game = await lab.open(html, { clock: "stepped" });
  await game.page.evaluate(`(${code}).then(() => (state.built = true)), 0`);
  await game.waitFor({ expression: "state.built" }, { timeout_s: 60 });
  await game.call("editor_step", { frames: 2 });
  return game;
}

async function* queriesAtScale(lab: Lab, engine: Engine): AsyncIterable<Row> {
  const few = await openWith(lab, engine, addTiles(FEW, 1, 200, 0));
  const many = await openWith(lab, engine, addTiles(MANY, 1, 200, 0));
  assert.equal(await many.locator({ texture: "tile" }).count(), MANY);
  for (const [command, parameters] of [
    ["find_gameobjects", { target: { texture: "tile" } }],
    ["describe_scene", {}],
  ] as const) {
    const [ours, baseline] = await sideBySide(
      5,
      () => timed(() => many.call(command, parameters)),
      () => timed(() => few.call(command, parameters)),
    );
    const what = `${engine.name}: \`${command}\` on 10,000 objects`;
    yield { what, ours, baseline, against: "1,000", unit: "ms", target: { atMost: 12 } };
  }
}

async function descriptionSize(lab: Lab, engine: Engine): Promise<Row> {
  const texts = `["Score 1200", "Moves 14", "Level 3", "Time 0:42"].forEach((text, row) =>
    fixture.text && fixture.place(fixture.text(text), row % 2 ? 65 : 0, 74 + 12 * (row >> 1)))`;
  const game = await openWith(lab, engine, `${addTiles(64, 8, 8, 134)}.then(() => ${texts})`);
  return {
    what: `${engine.name}: \`describe_scene\` of an 8x8 board with buttons and texts`,
    ours: Buffer.byteLength(JSON.stringify(await game.call("describe_scene"))),
    baseline: 2048,
    against: "the bound",
    unit: "bytes",
    target: { atMost: 1 },
  };
}

async function oneFrameStates(lab: Lab, { name, html }: Engine): Promise<Row> {
  const game = await lab.open(html, { clock: "realtime" });
  const options = { on_met: { capture: {} }, timeout_s: 5 };
  let caught = 0;
  for (let flash = 0; flash < FLASHES; flash++) {
    const target = { texture: "ghost" };
    await game.waitFor({ target, is: "hidden" });
    const wait = await game.arm({ target, is: "visible" }, options);
    await game.page.evaluate(
      "state.plan.push(...[true, false].map((on) => () => fixture.setVisible(items.ghost, on)))",
    );
    const { capture } = await wait.result();
    if (`${decode(capture).at(120, 20)}` === `${RED}`) caught++;
  }
  const what = `${name}: one-frame states caught with their pixels, in real time`;
  return {
    what,
    ours: caught,
    baseline: FLASHES,
    against: "shown",
    unit: "times",
    target: { atLeast: 1 },
  };
}

export default async function* (lab: Lab): AsyncIterable<Row> {
  const redPixel = PNG.sync.write({ width: 1, height: 1, data: Buffer.from(RED) });
  for (const name of ["hero", "buried", "lid", "ghost", "away", "tile"]) {
    lab.site.route(`/art/${name}.png`, (_, response) => {
      const headers = { "content-type": "image/png", "cache-control": "max-age=3600" };
      response.writeHead(200, headers).end(redPixel);
    });
  }
  // The others repeat an engine on another release, or are the guide's example of an adapter.
  const files = readdirSync(FIXTURES).filter((file) => !/\.slow\.|-oldest|excalibur/.test(file));
  const engines: Engine[] = [];
  for (const file of files) {
    const script = await serveModule(lab.site, path.join(FIXTURES, file));
    engines.push({
      name: path.parse(file).name,
      html: `<script type="module" src="${script}"></script>`,
    });
  }
  for (const engine of engines) {
    yield* queriesAtScale(lab, engine);
    yield await descriptionSize(lab, engine);
    await lab.clear();
  }
  // These mostly wait for frames, so they share the time.
  yield* await Promise.all(engines.map((engine) => oneFrameStates(lab, engine)));
}
