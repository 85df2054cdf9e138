import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { decode, RED } from "./image.ts";
import { expect, type Project, REPO } from "./project.ts";

export const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
export const BIN = "node_modules/.bin/sameframe";

/** These would point a nested npm at this checkout, and make a nested Playwright a worker. */
const OUTER_RUN =
  /^(npm_(package|lifecycle|config_local_prefix)|GIT_|TEST_|PW_|PWTEST_|PLAYWRIGHT_\w+_OUTPUT|FORCE_COLOR)/;

export const ownEnvironment = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_RUN.test(name)));

/** Gives a program's output, and rejects with it if the program fails. */
export async function run(cwd: string, program: string, ...argv: string[]) {
  const options = { cwd, env: ownEnvironment() };
  const { stdout } = await promisify(execFile)(program, argv, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** As a user's shell would, outside CI. */
export const shell = (project: Project, command: string) =>
  run(project.root, "bash", "-c", `CI= ${command}`);

/** Stands in for installing sameframe, Playwright Test and Vite. */
export function linkForTests(project: Project) {
  mkdirSync(project.path("node_modules/.bin"), { recursive: true });
  for (const name of ["@playwright", "vite", ".bin/vite", ".bin/playwright"])
    symlinkSync(path.join(REPO, "node_modules", name), project.path(`node_modules/${name}`));
  symlinkSync(REPO, project.path("node_modules/sameframe"));
}

/** A game's script, for a canvas that is red for one frame in thirty. It needs `expose`. */
export const FLASHING = `const context = document.querySelector("canvas").getContext("2d");
  const match = { frames: 0, flash: false };
  expose({ match });
  requestAnimationFrame(function loop() {
    match.flash = ++match.frames % 30 === 0;
    context.fillStyle = match.flash ? "#f00" : "#000";
    context.fillRect(0, 0, 300, 150);
    requestAnimationFrame(loop);
  });`;

/** Through the installed CLI. */
export async function expectFlashCaptured(project: Project) {
  const { stdout } = await project.start([
    BIN,
    "wait_for",
    '{"member": "match.flash", "value": true}',
    "--on_met",
    '{"capture": {"save_path": "flash.png"}}',
  ]).done;
  expect(JSON.parse(stdout)).toMatchObject({ result: { met: true } });
  const absolutePath = project.path(".sameframe/captures/flash.png");
  expect(decode({ absolutePath }).at(5, 5)).toEqual(RED);
}
