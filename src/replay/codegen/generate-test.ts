import { spell } from "../../client/locator-target.ts";
import {
  allEntries,
  entriesOf,
  type Recording,
  recordingText,
  withEntries,
} from "../../protocol/recording.ts";
import { holdsCode } from "../../protocol/run.ts";
import { literal } from "./literal.ts";
import { callScript, replayScript, type Script, type Step } from "./steps.ts";

const INDENT = "  ";
/** Playwright's own limit, to which a long recording adds what a slow machine needs for its frames. */
const TEST_TIMEOUT_MS = 30_000;
const FRAME_MS = 10;

export interface TestOptions {
  title?: string;
  /** The folder that the test serves, from its config's. Without one, it uses the config's `baseURL`. */
  folder?: string;
  /** Lines of code for the end of the test, which may use `game` and `expect`. */
  ending?: string[];
  /** Default: the recording's input, event for event. `readableScript` finds a shorter one. */
  script?: Script;
}

/** The source of a Playwright test that plays a recording and compares its marked frames. */
export function generateTest(recording: Recording, options: TestOptions = {}): string {
  const { title = "the recorded run", folder, ending = [] } = options;
  const { opening, steps } = options.script ?? callScript(recording) ?? replayScript(recording);
  const { seed, date, viewport, pixelRatio, locale, timeZone, loads } = recording;
  const settings = {
    gameFolder: folder,
    seed,
    date: new Date(date),
    viewport,
    deviceScaleFactor: pixelRatio,
    locale,
    timezoneId: timeZone,
  };
  const { origin, pathname, search, hash } = new URL(recording.url);
  const page = literal(pathname.replace(/^\/+/, "/") + search + hash);
  const base = folder === undefined ? `baseURL ?? ${literal(origin)}` : "baseURL";
  const needsBase = opening !== undefined || folder === undefined;
  const url = needsBase ? `new URL(${page}, ${base}).href` : page;

  const framesMs = loads.reduce((sum, { end }) => sum + end * FRAME_MS, 0);
  const timeout = Math.ceil(framesMs / TEST_TIMEOUT_MS + 1) * TEST_TIMEOUT_MS;
  const names = new Set<string>();
  const body = [
    ...(framesMs > TEST_TIMEOUT_MS / 3 ? [`test.setTimeout(${timeout});`] : []),
    opening ? replayLine(opening, url) : `await game.goto(${url});`,
    ...steps.map((step) => stepLine(step, names)),
    ...ending,
  ];
  const imports = names.size > 0 || ending.length > 0 ? "expect, test" : "test";
  const fixtures = needsBase ? "game, baseURL" : "game";
  const lines = body.map((line) => INDENT + line).join("\n");
  const parts = [
    `import { ${imports} } from "sameframe/playwright";`,
    `test.use(${literal(settings)});`,
    `test(${literal(title)}, async ({ ${fixtures} }) => {\n${lines}\n});`,
    ...(opening ? [recordingFunction(opening.recording)] : []),
  ];
  return `${parts.join("\n\n")}\n`;
}

function replayLine({ recording, to, load }: NonNullable<Script["opening"]>, url: string): string {
  const hasCode = allEntries(recording).some(
    (entry) => "command" in entry && holdsCode(entry.command, entry.parameters),
  );
  const options = Object.entries({ to, load, eval: hasCode || undefined })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `, ${name}: ${literal(value)}`);
  return `await game.replay(recording(), { url: ${url}${options.join("")} });`;
}

/** The marks are the test's checks. Checkpoints would fail it for changes that no mark shows. */
function recordingFunction(recording: Recording): string {
  let played: Recording = { ...recording, omitted: undefined, folder: undefined };
  for (const load of recording.loads.keys()) {
    const entries = entriesOf(recording, load).filter(
      (entry) => "input" in entry || "command" in entry || "socket" in entry,
    );
    played = withEntries(played, entries, { load });
  }
  // As JSON, since TypeScript would widen an object's literal types. Nothing in it can end the template.
  const json = recordingText(played).replace(
    /[`$\x7f-\x9f]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `function recording() {\n${INDENT}return JSON.parse(String.raw\`${json}\`);\n}`;
}

function stepLine(step: Step, names: Set<string>): string {
  if ("mark" in step)
    return `await expect(game).toMatchFrame(${literal(fileName(step.mark, names))});`;
  const subject = step.target === undefined ? "game" : `game.${spell(step.target)}`;
  const args = step.args.map((arg) => literal(arg, INDENT));
  return `await ${subject}.${step.method}(${args.join(", ")});`;
}

/** A baseline's name that no other mark has, on any file system. */
function fileName(mark: string, taken: Set<string>): string {
  const words = mark
    .toLowerCase()
    .replace(/\.png$/, "")
    .match(/[\p{L}\p{N}]+/gu);
  const stem = [...(words?.join("-") ?? "frame")].slice(0, 60).join("");
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
  taken.add(name);
  return `${name}.png`;
}
