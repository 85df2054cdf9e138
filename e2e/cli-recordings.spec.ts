import { chmodSync, existsSync, readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findBrowser } from "sameframe/playwright";
import { decode } from "./support/image.ts";
import { canvasGame } from "./support/pages.ts";
import { CLI, expect, test } from "./support/project.ts";
import { held, recordingOf } from "./support/recordings.ts";

const OFTEN = { intervals: [20] };

const game = (script = "") =>
  canvasGame(`let [frame, x] = [0, 0];
    state.keys = [];
    addEventListener("keydown", ({ code }) => {
      state.keys.push(code);
      x = Math.floor(Math.random() * 50);
    });
    onFrame(() => {
      frame++;
      context.fillStyle = "#fff";
      context.fillRect(0, 0, 64, 48);
      context.fillStyle = "#000";
      context.fillRect(x, 10, 8, 8);
      ${script}
    });`);

/** Starts `record` with a browser that the test can reach too, so as to play in it as a person does. */
async function startRecording(project, ...argv) {
  project.write({
    browser: `#!/bin/sh
      for flag; do case $flag in --user-data-dir=*) ln -s "\${flag#*=}" profile;; esac; done
      exec "${await findBrowser()}" --remote-debugging-port=0 "$@"`,
  });
  chmodSync(project.path("browser"), 0o755);
  const env = { SAMEFRAME_BROWSER: project.path("browser") };
  const cli = project.start([CLI, "record", "--headless", "--viewport=320x200", ...argv], env);
  await expect.poll(() => cli.output.stderr, OFTEN).toContain("Recording");
  const [port] = readFileSync(project.path("profile/DevToolsActivePort"), "utf8").split("\n");
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const page = browser.contexts().flatMap((context) => context.pages())[0];
  return { cli, page };
}

test("record saves a person's play when the window closes, and replay brings its crash back", async ({
  project,
}) => {
  const crash = 'if (state.keys.includes("KeyX")) throw Error("boom");';
  project.write({ "game/index.html": game(crash), "taken.json": "mine" });
  expect((await project.cli("record", "game", "--out", "taken.json")).stderr).toContain("exists");
  const { cli, page } = await startRecording(project, "game", "--out", "runs/bug.json");
  const read = () => readFileSync(project.path("runs/bug.json"), "utf8");

  await page.keyboard.press("KeyA");
  await page.keyboard.press("F2");
  await expect.poll(read, OFTEN).toContain('"mark"');
  await Promise.all([page.waitForEvent("pageerror"), page.keyboard.press("KeyX")]);
  expect(await page.evaluate("state.keys")).toEqual(["KeyA", "KeyX"]);
  const canvas = await page.evaluate('document.querySelector("canvas").toDataURL().split(",")[1]');
  // No hand closes a window while the last entry is still on its way to Node.
  expect((await project.cli("save", "copy.json")).code).toBe(0);
  await page.close();
  const { code, stdout } = await cli.done;
  const recorded = JSON.parse(stdout);
  expect({ code, ...recorded }).toMatchObject({ code: 0, marks: [{}], errors: [{}] });

  const { json, code: crashed } = await project.cli("replay", "runs/bug.json");
  expect(json).toMatchObject({
    frame: recorded.frame,
    errors: [{ ...recorded.errors[0], stack: expect.stringContaining("boom") }],
  });
  const row = (image) => Array.from({ length: 64 }, (_, x) => decode(image).at(x, 12));
  expect(row({ absolutePath: json.picture })).toEqual(row({ base64: canvas }));

  project.write({ "mended/index.html": game() });
  const mended = await project.cli("replay", "runs/bug.json", "mended", "--no-check", "--text");
  expect(mended.stdout).toMatch(/did not come back.*boom/);
  expect([crashed, mended.code]).toEqual([1, 0]);
  expect(readFileSync(project.path("taken.json"), "utf8")).toBe("mine");
});

test("record keeps what was played when the game hangs and Ctrl-C comes", async ({ project }) => {
  project.write({ "index.html": game('while (state.keys.includes("KeyH"));') });
  const { cli, page } = await startRecording(project, ".");
  void page.keyboard.down("KeyH").catch(() => {});
  await expect.poll(() => project.api("status"), OFTEN).toMatchObject({ status: "stalled" });
  cli.child.kill("SIGINT");
  expect((await cli.done).code).toBe(0);
  expect(readFileSync(project.path("recording.json"), "utf8")).toContain("KeyH");
});

test("replay --against finds a pixel that differs for one frame, before one that stays @slow", async ({
  project,
}) => {
  const pixel = (when) => `if (${when}) context.fillRect(60, 40, 1, 1);`;
  const loads = [
    [20, []],
    [130, held({ key: "KeyA" }, 5, 9)],
  ];
  project.write({
    "run.json": JSON.stringify(recordingOf(loads, { folder: "old" })),
    "old/index.html": game(),
    "new/index.html": game(pixel("frame === 37 && state.keys.length || frame >= 100")),
  });
  const { code, json } = await project.cli("replay", "run.json", "--against", "new");
  expect({ code, ...json }).toMatchObject({
    code: 1,
    firstDifferentFrame: 37,
    load: 1,
    pixels: 1,
  });
  const [old, changed] = json.images.map((absolutePath) => decode({ absolutePath }));
  expect([old.at(60, 40)[0], changed.at(60, 40)[0], existsSync(json.images[2])]).toEqual([
    255,
    0,
    true,
  ]);
  expect(await project.cli("replay", "run.json", "--against", "new", "--to", "36")).toMatchObject({
    code: 0,
    json: { firstDifferentFrame: null },
  });
});

test("replay --against goes by pixels, whether the drawing calls differ or only an image does @slow", async ({
  project,
}) => {
  const art = (colour) =>
    `<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><rect width="1" height="1" fill="${colour}"/></svg>`;
  const page = (script = "") =>
    `<img src="art.svg" hidden>${game(`${script}; if (frame === 150) context.drawImage(document.images[0], 3, 3);`)}`;
  const filtered = (colour) =>
    `<svg width="0" height="0"><filter id="tint"><feFlood flood-color="${colour}"/></filter></svg>${game(
      `if (frame === 150) { context.filter = "url(#tint)"; context.fillRect(3, 3, 9, 9); context.filter = "none"; }`,
    )}`;
  project.write({
    "run.json": JSON.stringify(recordingOf([[260, []]], { folder: "old" })),
    "old/index.html": page(),
    "old/art.svg": art("red"),
    "new-art/index.html": page(),
    "new-art/art.svg": art("blue"),
    "new-code/index.html": page("context.fillRect(x, 10, 2, 2)"),
    "new-code/art.svg": art("red"),
    "old-filter/index.html": filtered("red"),
    "new-filter/index.html": filtered("blue"),
  });
  const against = async (folder) =>
    (await project.cli("replay", "run.json", "--against", folder)).json;
  expect(await against("new-art")).toMatchObject({ firstDifferentFrame: 150, pixels: 1 });
  expect(await against("new-code")).toMatchObject({ firstDifferentFrame: null });
  const tinted = await project.cli("replay", "run.json", "old-filter", "--against", "new-filter");
  expect(tinted.json).toMatchObject({ firstDifferentFrame: 150 });
});

test("a recording's file is data: cut off, with code or of another site, it is refused", async ({
  project,
}) => {
  const code = { frame: 2, command: "eval", parameters: { code: "1" } };
  const files = {
    "cut.json": [JSON.stringify(recordingOf([[9, []]])).slice(0, -9), "invalid_recording"],
    "code.json": [JSON.stringify(recordingOf([[9, [code]]])), "add --eval"],
    "far.json": [
      JSON.stringify(recordingOf([[9, []]], { url: "https://game.invalid/" })),
      "other_site",
    ],
    "moved.json": [JSON.stringify(recordingOf([[9, []]], { folder: "gone" })), "is not here"],
  };
  for (const [file, [text, advice]] of Object.entries(files)) {
    project.write({ [file]: text });
    const { stdout, stderr } = await project.cli(file === "cut.json" ? "replay" : "codegen", file);
    expect(stderr).toContain(advice);
    expect(stdout).toContain('"success":false');
  }
});
