import assert from "node:assert";
import { attach } from "sameframe/playwright";
import { serveGame } from "../e2e/support/games.ts";
import { pixiGame } from "../e2e/support/pages.ts";
import type { Lab } from "./lab.ts";
import { median, type Row, sideBySide, timed } from "./measure.ts";

const TINY = { init: { width: 16, height: 16 } };

/** Every sprite moves, and on each frame ten come, ten go and a text changes. */
const BUSY = `
  class Boss extends PIXI.Container { health = 9; }
  sameframe.registerType("Game.Boss", Boss);
  sameframe.registerType("Game.Ghost", class extends PIXI.Container {});
  const level = app.stage.addChild(new PIXI.Container({ label: "Level" }));
  const sprites = [];
  for (let row = 0; row < 100; row++) {
    const group = level.addChild(new PIXI.Container());
    for (let column = 0; column < 99; column++) sprites.push(box(undefined, 0xffffff, column, row, 1, group));
  }
  level.player = box("Player", 0xff0000, 0, 0, 1, level);
  level.addChild(new Boss());
  const score = app.stage.addChild(new PIXI.Text({ text: "Score 0", visible: false }));
  const shots = level.addChild(new PIXI.Container());
  state.frames = 0;
  app.ticker.add(() => {
    for (const sprite of sprites) sprite.x = (sprite.x + 1) % 100;
    for (const shot of shots.removeChildren()) shot.destroy();
    for (let count = 0; count < 10; count++) box("Shot", 0xffffff, count, 0, 1, shots);
    score.text = "Score " + ++state.frames;
  });`;

const NEVER = { member: "x", value: -1 };
const WAITS = [
  { member: "state.frames", value: -1 },
  { target: "/Level/Player", ...NEVER },
  { target: { text: "score" }, ...NEVER },
  { target: { field: "player" }, ...NEVER },
  { findType: "Boss", member: "health", value: 0 },
  { findType: "Ghost", ...NEVER },
  { target: { label: "Victory" }, ...NEVER },
  { target: { texture: "medal", within: "/Level" }, ...NEVER },
];

async function* waitsOnABusyScene(lab: Lab): AsyncIterable<Row> {
  const game = await lab.open(pixiGame(BUSY, TINY), { clock: "stepped" });
  const frames = 20;
  const perFrame = (conditions) => async () => {
    const options = { tolerate_missing: true, timeout_s: 600 };
    const waits = await Promise.all(conditions.map((condition) => game.arm(condition, options)));
    await game.call("editor_step", { frames: 2 });
    const elapsed = await timed(() => game.call("editor_step", { frames }));
    for (const wait of waits) assert.equal((await wait.cancel()).state, "canceled");
    return elapsed / frames;
  };
  // The machine's speed drifts by more than the waits cost, so each run is set against the next.
  const [watched, bare] = [perFrame(WAITS), perFrame([])];
  const baselines: number[] = [];
  const [ratio] = await sideBySide(81, async () => {
    const [ours, baseline] = [await watched(), await bare()];
    baselines.push(baseline);
    return ours / baseline;
  });
  const baseline = median(baselines);
  const ours = baseline * ratio;
  const what = "A stepped frame of 10,000 moving nodes, with eight waits";
  yield { what, ours, baseline, against: "no waits", unit: "ms", target: { atMost: 1.05 } };
  await lab.clear();
}

/** Chains of `depth` containers. They are hidden for the one render, which would only slow the setup. */
function chains(count: number, depth: number) {
  return pixiGame(
    `app.stop();
    for (let chain = 0; chain < ${count / depth}; chain++) {
      let node = new PIXI.Container({ label: "Leaf", eventMode: "static" });
      for (let level = 1; level < ${depth}; level++) node = new PIXI.Container({ children: [node] });
      app.stage.addChild(node);
    }
    app.stage.children.forEach((child) => (child.visible = false));
    app.renderer.render(app.stage);
    app.stage.children.forEach((child) => (child.visible = true));`,
    TINY,
  );
}

const QUERIES = [
  ["find_gameobjects", { target: { label: "Leaf" } }],
  ["get_scene_hierarchy", {}],
  ["describe_scene", {}],
] as const;

async function* queriesAtScale(lab: Lab): AsyncIterable<Row> {
  for (const [shape, depth] of Object.entries({ wide: 1, "500 deep": 500 })) {
    const small = await lab.open(chains(10_000, depth), { clock: "stepped" });
    const large = await lab.open(chains(100_000, depth), { clock: "stepped" });
    for (const [command, parameters] of QUERIES) {
      const [ours, baseline] = await sideBySide(
        7,
        () => timed(() => large.call(command, parameters)),
        () => timed(() => small.call(command, parameters)),
      );
      const what = `\`${command}\` on 100,000 nodes, ${shape}`;
      yield { what, ours, baseline, against: "10,000 nodes", unit: "ms", target: { atMost: 12 } };
    }
    await lab.clear();
  }
}

/** Every sprite matches and none can be pressed, so a wait has to try them all. */
const PILES = {
  "that take no presses": `box("Floor", 0, 0, 0, 200).eventMode = "static"; pile("Card", 0, "passive");`,
  "under a cover": `pile("Card", 0, "static"); box("Cover", 0, 0, 0, 100).eventMode = "static"; pile("Other", 110, "static");`,
};

async function* clickableAtScale(lab: Lab): AsyncIterable<Row> {
  const condition = { target: { label: "Card" }, is: "clickable" };
  for (const [kind, script] of Object.entries(PILES)) {
    const oneCheck = async (count: number) => {
      const game = await lab.open(
        pixiGame(`app.stop();
          const pile = (label, x, eventMode) => {
            for (let n = 0; n < ${count}; n++) box(label, 0xffffff, x + (n * 7.31) % 60, (n * 3.17) % 60).eventMode = eventMode;
          };
          ${script}
          app.render();`),
        { clock: "stepped" },
      );
      return () =>
        timed(async () => {
          const { value } = await game.call("wait_for", { condition, timeout_s: 0 });
          assert.equal(value, "not hittable");
        });
    };
    const [ours, baseline] = await sideBySide(5, await oneCheck(4000), await oneCheck(400));
    const what = `A \`clickable\` check of 4,000 overlapping sprites ${kind}`;
    yield { what, ours, baseline, against: "400 sprites", unit: "ms", target: { atMost: 12 } };
    await lab.clear();
  }
}

async function* descriptionSize(lab: Lab): AsyncIterable<Row> {
  const game = await attach(await lab.browser.newPage(), { clock: "stepped", seed: 1 });
  await game.goto(await serveGame(lab.site, "gems"));
  const later = { tolerate_missing: true };
  await game.waitFor({ target: { field: "playButton" }, member: "y", value: 350 }, later);
  await game.page.mouse.click(320, 350);
  await game.waitFor({ target: { field: "timeText" }, member: "text", value: "59" }, later);
  const { total } = await game.call("get_scene_hierarchy");
  yield {
    what: `\`describe_scene\` of a minified game's ${total}-node screen`,
    ours: Buffer.byteLength(JSON.stringify(await game.call("describe_scene"))),
    baseline: 2048,
    against: "the bound",
    unit: "bytes",
    target: { atMost: 1 },
  };
}

export default async function* (lab: Lab): AsyncIterable<Row> {
  yield* waitsOnABusyScene(lab);
  yield* queriesAtScale(lab);
  yield* clickableAtScale(lab);
  yield* descriptionSize(lab);
}
