import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { browserOnPath, findBrowser } from "../browser.ts";
import { findServer, type GameServer } from "./game-server.ts";
import { Project } from "./project.ts";
import { CONFIG_HEADING, configSource, firstTestSource, type TestLayout } from "./templates.ts";

const CONFIG = /^playwright\.(game\.)?config\.[cm]?[jt]s$/;
const OTHER_RUNNERS = ["vitest", "jest", "mocha", "ava"];
/** Before this, Playwright may fail the run that saves a missing baseline, whatever the config says. */
const SAVES_QUIETLY = "1.66";

export interface InitResult {
  /** Where the tests find the game. Null if the project was set up already. */
  game: GameServer | null;
  config: string;
  written: string[];
  /** The commands to run, in order. */
  next: string[];
}

/** Gives a project a Playwright config and a first test. It runs nothing and changes no file. */
export async function initProject(root: string, where?: string): Promise<InitResult> {
  const project = new Project(root);
  const { extension } = project;
  const configs = readdirSync(root).filter((name) => CONFIG.test(name));
  const ours = configs.find(
    (name) => name.includes(".game.") || project.read(name).includes(CONFIG_HEADING),
  );
  if (ours) return { game: null, config: ours, written: [], next: await nextSteps(project, ours) };

  const game = findServer(project, where);
  // Another config has servers and browsers of its own, so ours stands beside it.
  const config = `playwright.${configs.length > 0 ? "game." : ""}config.${extension}`;
  // Other runners take every `*.spec` file for theirs, and Playwright would take their files.
  const isShared =
    configs.length > 0 ||
    project.has("tests") ||
    project.dependencies.some((name) => OTHER_RUNNERS.includes(name));
  const tests: TestLayout = isShared
    ? { folder: "game-tests", suffix: "game" }
    : { folder: "tests", suffix: "spec" };
  const files = {
    [`${tests.folder}/first.${tests.suffix}.${extension}`]: firstTestSource(game),
    [config]: configSource(game, tests, extension.endsWith("ts")),
  };
  const fresh = Object.entries(files).filter(([file]) => !project.has(file));
  for (const [file, source] of fresh) {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), source, { flag: "wx" });
  }
  const written = fresh.map(([file]) => file);
  return { game, config, written, next: await nextSteps(project, config) };
}

async function nextSteps(project: Project, config: string): Promise<string[]> {
  const manager = project.packageManager;
  const add = `${manager} ${manager === "npm" ? "install" : "add"} -D`;
  const isMissing = (name: string): boolean => !project.installed(name);
  const unlisted = (name: string): boolean =>
    isMissing(name) && !project.dependencies.includes(name);
  // pnpm does not let sameframe see the copy that Playwright Test brings.
  const wanted = ["@playwright/test", ...(manager === "pnpm" ? ["playwright-core"] : [])];
  const isOld =
    !isMissing("@playwright/test") && !project.hasAtLeast("@playwright/test", SAVES_QUIETLY);
  const test = [
    "npx playwright test",
    config.includes(".game.") && `--config ${config}`,
    isOld && "--update-snapshots",
  ];
  const steps = [
    project.dependencies.some(isMissing) && `${manager} install`,
    unlisted("sameframe") && `${add} <sameframe's git URL or tarball>`,
    wanted.some(unlisted) && `${add} ${wanted.filter(unlisted).join(" ")}`,
    !(await findBrowser().catch(browserOnPath)) && "npx playwright install chromium",
    test.filter(Boolean).join(" "),
  ];
  return steps.filter((step) => step !== false);
}
