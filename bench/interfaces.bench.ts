import assert from "node:assert";
import { connect } from "sameframe/client";
import { attach } from "sameframe/playwright";
import { startAgent } from "../e2e/support/agent.ts";
import { pixiGame } from "../e2e/support/pages.ts";
import { Project, REPO } from "../e2e/support/project.ts";
import type { Lab } from "./lab.ts";
import { median, timed } from "./measure.ts";

const SCENES = {
  small: { width: 640, height: 360, sprites: 100, hud: 10, rounds: 5 },
  large: { width: 3840, height: 2160, sprites: 50_000, hud: 2000, rounds: 3 },
};

function gameOf({ width, height, sprites, hud }) {
  const cells = Array.from({ length: hud }, (_, index) => `<span>${index}</span>`).join(" ");
  return `<!doctype html><html><head></head><body style="margin: 0">${pixiGame(
    `const crowd = app.stage.addChild(new PIXI.Container({ label: "Crowd" }));
    for (let index = 0; index < ${sprites}; index++) {
      box("", (index * 7919) % 0xffffff, (index * 131) % ${width}, (index * 71) % ${height}, 6, crowd);
    }
    box("Button", 0xff0000, 20, 20, 40).eventMode = "static";
    state.score = 7;
    sameframe.registerPlayHooks({ play() {}, stop() {} });`,
    {
      init: { width, height },
      html: `<div style="position: absolute; top: 80px; color: white; pointer-events: none">${cells}</div>`,
    },
  )}</body></html>`;
}

const ALWAYS = { member: "state.score", value: 7 };
const BUTTON = { label: "Button" };

/** In an order in which each leaves the game fit for the next, and the last for the first. */
const CALLS: [string, object?][] = [
  ["editor_play"],
  ["editor_status"],
  ["editor_step"],
  ["get_value", { member: "state.score" }],
  ["eval", { code: "state.score" }],
  ["wait_for", { condition: ALWAYS }],
  ["wait_status", { wait_id: "none" }],
  ["wait_cancel", { wait_id: "none" }],
  ["list_waits"],
  ["get_scene_hierarchy"],
  ["describe_scene"],
  ["find_gameobjects", { target: BUTTON }],
  ["list_members", { target: BUTTON }],
  ["set_value", { target: BUTTON, member: "y", value: 21 }],
  ["undo"],
  ["redo"],
  ["create_gameobject", { label: "New" }],
  ["set_parent", { target: "/New", parent: "/Crowd" }],
  ["delete_gameobject", { target: "/Crowd/New" }],
  [
    "batch",
    { operations: Array(20).fill({ command: "get_value", params: { member: "state.score" } }) },
  ],
  ["set_time_settings", { settings: { timeScale: 1 }, confirm: true }],
  ["simulate_key", { key: "Space" }],
  ["simulate_pointer", { target: BUTTON }],
  ["play_input", { timeline: { version: 1, events: [{ frame: 0, key: "KeyA" }] } }],
  ["get_input_timeline"],
  ["capture_game_view", { save_path: "camera.png" }],
  ["capture_game_view", { save_path: "screen.png", source: "screen" }],
  ["capture_scene_view", { save_path: "scene.png" }],
  ["console"],
  ["clear_console"],
  ["get_performance_stats"],
  ["editor_pause"],
  ["editor_stop"],
];

/** Each times one call, and checks that it succeeded. */
async function interfacesOf(project: Project, game) {
  const [http, agent] = [await connect({ cwd: project.root }), await startAgent(project.root)];
  const timing = (call) => (name, parameters) => timed(() => call(name, parameters));
  const flags = (parameters) =>
    Object.entries(parameters).map(
      ([name, value]) => `--${name}=${typeof value === "string" ? value : JSON.stringify(value)}`,
    );
  const timers = {
    Playwright: timing((name, parameters) => game.call(name, parameters)),
    console: (name, parameters) =>
      game.page.evaluate(
        async ([command, given]) => {
          const { realNow } = window[Symbol.for("sameframe.natives")];
          const start = realNow();
          await sameframe.call(command, given);
          return realNow() - start;
        },
        [name, parameters],
      ),
    HTTP: timing((name, parameters) => http.call(name, parameters)),
    CLI: timing(async (name, parameters) => {
      const { code, stdout } = await project.cli(name, ...flags(parameters));
      assert(code === 0 || name.startsWith("wait_"), stdout);
    }),
    MCP: timing(async (command, parameters) => {
      const { isError, content } = await agent.callTool({
        name: "run",
        arguments: { command, parameters },
      });
      assert(!isError || command.startsWith("wait_"), content[0].text);
    }),
  };
  return { timers, close: () => agent.close() };
}

/** Every command through every interface, on the stepped clock. It gives a table of its own. */
export default async function* (lab: Lab): AsyncIterable<string> {
  const columns = new Map<string, number[][]>();
  for (const { rounds, ...scene } of Object.values(SCENES)) {
    const project = new Project();
    project.link();
    project.write({ "index.html": gameOf(scene) });
    const { url } = await project.serve({}, { publicDir: `${REPO}/node_modules/pixi.js/dist` });
    const page = await lab.browser.newPage({ viewport: scene });
    const game = await attach(page, { clock: "stepped", captureDir: project.path("captures") });
    await game.goto(url, { timeout: 120_000 });
    const { timers, close } = await interfacesOf(project, game);
    for (const [name, time] of Object.entries(timers)) {
      const samples = CALLS.map((): number[] => []);
      // The first interface also warms the page up.
      for (let round = name === "Playwright" ? -1 : 0; round < rounds; round++) {
        for (const [index, [command, parameters = {}]] of CALLS.entries()) {
          const milliseconds = await time(command, parameters);
          if (round >= 0) samples[index].push(milliseconds);
        }
      }
      columns.set(name, [...(columns.get(name) ?? []), samples.map(median)]);
    }
    await close();
    await lab.clear();
    await project.remove();
  }
  const row = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const figure = (value: number) =>
    value < 10 ? value.toFixed(1) : Math.round(value).toLocaleString("en");
  const rows = CALLS.map(([command, parameters], index) => [
    `\`${command}\`${parameters?.source ? `, ${parameters.source}` : ""}`,
    ...[...columns.values()].map((scenes) =>
      scenes.map((times) => figure(times[index])).join(" / "),
    ),
  ]);
  const head = ["Milliseconds, small / large scene", ...columns.keys()];
  yield [head, head.map(() => "---"), ...rows].map(row).join("\n");
}
