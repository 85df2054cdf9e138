import assert from "node:assert";
import { connect } from "sameframe/client";
import { attach } from "sameframe/playwright";
import { startAgent } from "../e2e/support/agent.ts";
import { pixiGame } from "../e2e/support/pages.ts";
import { CLI, Project, REPO } from "../e2e/support/project.ts";
import type { Lab } from "./lab.ts";
import { median, timed } from "./measure.ts";

const SCENES = {
  small: { width: 640, height: 360, sprites: 100, hud: 10 },
  large: { width: 3840, height: 2160, sprites: 50_000, hud: 2000 },
};
const MOST_ROUNDS = 7;
/** No further round of a group starts once it has taken this long through one interface. */
const BUDGET_MS = 150;

/** `SCENES=large INTERFACES=console,CLI COMMANDS=describe_scene` narrows the run. */
function isChosen(variable: string, name: string) {
  return process.env[variable]?.toLowerCase().split(",").includes(name.toLowerCase()) ?? true;
}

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

const UNTIL_PRESENTED = `new Promise((resolve) => {
  const { requestAnimationFrame } = window[Symbol.for("sameframe.natives")];
  requestAnimationFrame(() => requestAnimationFrame(resolve));
})`;

type Call = [command: string, parameters?: object, variant?: string];

/** Each group leaves the game as it found it. */
function groupsOf(wait_id: string): Call[][] {
  const alone: Call[] = [
    ["editor_status"],
    ["editor_step"],
    ["get_value", { member: "state.score" }],
    ["get_value", { target: BUTTON, member: "x" }, "target"],
    ["eval", { code: "state.score" }],
    ["wait_for", { condition: ALWAYS }],
    ["wait_for", { condition: { target: BUTTON, is: "clickable" } }, "clickable"],
    ["wait_status", { wait_id }],
    ["wait_cancel", { wait_id }],
    ["list_waits"],
    ["get_scene_hierarchy"],
    ["describe_scene"],
    ["find_gameobjects", { target: BUTTON }],
    ["list_members", { target: BUTTON }],
    ["get_locator", { target: BUTTON }],
    ["pick_gameobjects", { x: 30, y: 30 }],
    [
      "batch",
      { operations: Array(20).fill({ command: "get_value", params: { member: "state.score" } }) },
    ],
    ["set_time_settings", { settings: { timeScale: 1 }, confirm: true }],
    ["simulate_key", { key: "Space" }],
    ["simulate_pointer", { x: 30, y: 30 }],
    ["simulate_pointer", { target: BUTTON }, "target"],
    ["play_input", { timeline: { version: 1, events: [{ frame: 0, key: "KeyA" }] } }],
    ["simulate_gamepad", { button: "A" }],
    ["simulate_window", { state: "focused" }],
    ["get_input_timeline"],
    ["get_sounds"],
    ["mark_frame"],
    ["hash_frames", { frames: 1 }],
    ["console"],
    ["clear_console"],
    ["get_performance_stats"],
    ["capture_scene_view", { save_path: "scene.png" }],
  ];
  return [
    ...alone.map((call) => [call]),
    [["set_value", { target: BUTTON, member: "y", value: 21 }], ["undo"], ["redo"]],
    [
      ["create_gameobject", { label: "New" }],
      ["set_parent", { target: "/New", parent: "/Crowd" }],
      ["delete_gameobject", { target: "/Crowd/New" }],
    ],
    [["editor_pause"], ["editor_stop"], ["editor_play"]],
    [["capture_game_view", { save_path: "camera.png" }]],
    [["capture_game_view", { save_path: "screen.png", source: "screen" }, "screen"]],
    // Last, since it goes on checking every frame.
    [["monitor_game"]],
  ];
}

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
          const { "performance.now": realNow } = window[Symbol.for("sameframe.natives")];
          const start = realNow();
          await sameframe.call(command, given);
          return realNow() - start;
        },
        [name, parameters],
      ),
    HTTP: timing((name, parameters) => http.call(name, parameters)),
    CLI: timing(async (name, parameters) => {
      // Node reads these certificates as it starts, which has nothing to do with the CLI.
      const plainNode = { NODE_EXTRA_CA_CERTS: undefined };
      const argv = [CLI, name, ...flags(parameters)];
      const { code, stdout } = await project.start(argv, plainNode).done;
      assert(code === 0, stdout);
    }),
    MCP: timing(async (command, parameters) => {
      const { isError, content } = await agent.callTool({
        name: "run",
        arguments: { command, parameters },
      });
      assert(!isError, content[0].text);
    }),
  };
  const cli = async (...argv: string[]) => assert((await project.cli(...argv)).code === 0);
  const tool = async (given: object) =>
    assert(!(await agent.callTool({ name: "recording", arguments: given })).isError);
  const ofClient = (client) => ({
    save: () => client.recording(),
    seek: (frame: number) => client.seek(frame),
  });
  /** The console is left out, since going back reloads its page. */
  const runs = {
    Playwright: ofClient(game),
    HTTP: ofClient(http),
    CLI: {
      save: () => cli("save", "run.json", "--overwrite"),
      seek: (frame: number) => cli("seek", `${frame}`),
    },
    MCP: {
      save: () => tool({ action: "save" }),
      seek: (frame: number) => tool({ action: "seek", frame }),
    },
  };
  return { timers, runs, close: () => agent.close() };
}

/** The median time of each call of a group. */
async function timeGroup(game, group: Call[], time): Promise<number[]> {
  const samples = group.map((): number[] => []);
  const end = performance.now() + BUDGET_MS;
  for (let round = 0; round < MOST_ROUNDS && (round === 0 || performance.now() < end); round++) {
    // Captures of one frame share their work, so each gets a frame of its own.
    if (group[0][0].startsWith("capture")) await game.call("editor_step");
    for (const [index, [command, parameters = {}]] of group.entries())
      samples[index].push(await time(command, parameters));
  }
  return samples.map(median);
}

/** These reload the page, and are timed by going back a frame. */
const RELOADING = ["seek_frame", "reload_page"];

/** Every command through every interface, on the stepped clock. It gives a table of its own. */
export default async function* (lab: Lab): AsyncIterable<string> {
  /** By row, then by interface: a time for each scene. */
  const table = new Map<string, Record<string, number[]>>();
  function note(heading: string, name: string, time: number) {
    const cells = table.get(heading) ?? {};
    table.set(heading, { ...cells, [name]: [...(cells[name] ?? []), time] });
  }
  const scenes = Object.entries(SCENES).filter(([name]) => isChosen("SCENES", name));
  for (const [, scene] of scenes) {
    const project = new Project();
    project.link();
    project.write({ "index.html": gameOf(scene) });
    const { url } = await project.serve({}, { publicDir: `${REPO}/node_modules/pixi.js/dist` });
    const page = await lab.browser.newPage({ viewport: scene });
    const game = await attach(page, { clock: "stepped", captureDir: project.path("captures") });
    await game.goto(url, { timeout: 120_000 });
    await game.call("editor_play");
    const { waitId } = await game.call("wait_for", { condition: ALWAYS, async: true });
    const groups = groupsOf(waitId);
    for (const { name } of (await game.commands()).commands) {
      assert(
        RELOADING.includes(name) || groups.flat().some(([command]) => command === name),
        `${name} is not timed.`,
      );
    }
    const { timers, runs, close } = await interfacesOf(project, game);
    for (const group of groups) {
      if (!group.some(([command]) => isChosen("COMMANDS", command))) continue;
      // The last group may have left the browser drawing.
      await page.evaluate(UNTIL_PRESENTED);
      for (const [name, time] of Object.entries(timers)) {
        if (!isChosen("INTERFACES", name)) continue;
        const times = await timeGroup(game, group, time);
        for (const [index, [command, , variant]] of group.entries()) {
          note(`\`${command}\`${variant ? `, ${variant}` : ""}`, name, times[index]);
        }
      }
    }
    if (isChosen("COMMANDS", "seek_frame")) {
      await game.goto(url, { timeout: 120_000 });
      let { frame } = await game.step(600);
      for (const [name, { save, seek }] of Object.entries(runs)) {
        if (!isChosen("INTERFACES", name)) continue;
        note("Saving a run of 10 s", name, await timed(save));
        note("Going back a frame in it", name, await timed(() => seek(--frame)));
      }
    }
    await close();
    await lab.clear();
    await project.remove();
  }
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const figure = (value: number) =>
    value < 10 ? value.toFixed(1) : Math.round(value).toLocaleString("en");
  const names = Object.keys([...table.values()][0] ?? {});
  const rows = [...table].map(([heading, cells]) => [
    heading,
    ...names.map((name) => cells[name]?.map(figure).join(" / ") ?? ""),
  ]);
  const sizes = scenes.map(([name]) => name).join(" / ");
  const head = [`Milliseconds, ${sizes} scene`, ...names];
  yield [head, head.map(() => "---"), ...rows].map(line).join("\n");
}
