// A person's play is full of input that changes nothing, and its clicks are points. Whether a shorter
// script with locators is the same run cannot be told by looking, so each is played and compared.

import { isCommandError } from "../../protocol/command-error.ts";
import type { Commands } from "../../protocol/commands/index.ts";
import type { Target } from "../../protocol/commands/target.ts";
import type { Rect } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { allEntries, entriesOf, type Recording } from "../../protocol/recording.ts";
import { roundTo } from "../../util/numbers.ts";
import type { ReplayClient } from "../replay-client.ts";
import { devicesOf, withoutNoise } from "./presses.ts";
import { callScript, type LocatorClick, replayScript, type Script, type Style } from "./steps.ts";

/** A target that goes by one of these says no more than its coordinates do. */
const BY_POSITION = /"(nth|globalId|instanceId)":/;

/** Each device that is tried costs a run of the whole recording. */
const MOST_SPARED = 6;

type Player = ReplayClient & { goto(url: string): Promise<unknown> };

export interface Build {
  url: string;
  /** Whether the recording's `eval` commands may run. */
  eval: boolean;
  /** Lends a page that is as the recording's was, and has loaded nothing. */
  withPage<Result>(use: (game: Player) => Promise<Result>): Promise<Result>;
}

/** The shortest script that shows the recording's pixels at each mark and at the end, and has its errors. */
export async function readableScript(recording: Recording, build: Build): Promise<Script> {
  const replay = replayScript(recording);
  const exact = callScript(recording);
  const expected: string[] = [];
  await build.withPage(async (game) => {
    for await (const seen of play(game, replay, build)) expected.push(seen);
  });
  if (!exact) return replay;

  const clicks = await build.withPage((game) => findClicks(game, recording, build));
  const aimed: Style["clickAt"] = (load, frame) => clicks.get(`${load} ${frame}`);
  const centred: Style["clickAt"] = (load, frame) => {
    const click = aimed(load, frame);
    return click && { ...click, position: undefined };
  };
  const sparing = (device?: string): Style => ({
    tidy: (acts) => withoutNoise(acts, true, device),
    clickAt: aimed,
  });
  const styles: Style[] = [
    { tidy: (acts) => withoutNoise(acts, false), clickAt: centred },
    sparing(),
    // A menu may act on one key's repeats, or a gun follow the mouse. The rest can still be plain.
    ...devicesOf(allEntries(recording)).slice(0, MOST_SPARED).map(sparing),
    { clickAt: aimed },
    {},
  ];
  const scripts = styles.flatMap((style) => callScript(recording, style) ?? []);
  const distinct = new Map(scripts.map((script) => [JSON.stringify(script.steps), script]));
  for (const script of distinct.values()) {
    if (await build.withPage((game) => agrees(play(game, script, build), expected))) return script;
  }
  return replay;
}

/** Plays a script as its test would. Gives each marked frame, the last one, and then the errors. */
async function* play(game: Player, script: Script, build: Build): AsyncGenerator<string> {
  const picture = async (): Promise<string> => {
    const { frame, base64 } = await game.capture();
    return `${frame} ${base64}`;
  };
  const { recording, ...stop } = script.opening ?? {};
  if (recording) await game.replay(recording, { url: build.url, eval: build.eval, ...stop });
  else await game.goto(build.url);
  for (const step of script.steps) {
    if ("mark" in step) yield await picture();
    else {
      const subject = step.target === undefined ? game : game.locator(step.target);
      await Reflect.apply(Reflect.get(subject, step.method), subject, step.args);
    }
  }
  yield await picture();
  const run = await game.recording();
  const entries = run.loads.flatMap((_, load) => entriesOf(run, load));
  yield JSON.stringify(entries.filter((entry) => "error" in entry));
}

async function agrees(run: AsyncGenerator<string>, expected: string[]): Promise<boolean> {
  try {
    let index = 0;
    for await (const seen of run) if (seen !== expected[index++]) return false;
    return true;
  } catch (thrown) {
    if (isCommandError(thrown)) return false;
    throw thrown;
  }
}

/** Replays, and looks at what each press of a pointer is about to hit. The keys are "load frame". */
async function findClicks(
  game: Player,
  recording: Recording,
  { url, eval: mayEval }: Build,
): Promise<Map<string, LocatorClick>> {
  const clicks = new Map<string, LocatorClick>();
  let isLoaded = false;
  for (const load of recording.loads.keys()) {
    let now = 0;
    const lookFrom = async (to: number, point: Point): Promise<Hit | undefined> => {
      if (to <= now) return undefined;
      const { frame } = await (isLoaded
        ? game.seek(to, { load })
        : game.replay(recording, { url, eval: mayEval, to, load }));
      [isLoaded, now] = [true, frame];
      return hitAt(game, point);
    };
    for (const entry of entriesOf(recording, load)) {
      const { x, y, action = "click" } = "input" in entry ? entry.input : {};
      if (x === undefined || y === undefined || !["down", "click"].includes(action)) continue;
      const earlier = await lookFrom(entry.frame - 1 - LIMITS.input.stillFrames, { x, y });
      const hit = await lookFrom(entry.frame - 1, { x, y });
      if (!hit) continue;
      const position = { x: roundTo(x - hit.box.x, 2), y: roundTo(y - hit.box.y, 2) };
      const isStill = JSON.stringify(earlier) === JSON.stringify(hit);
      clicks.set(`${load} ${entry.frame}`, { target: hit.target, isStill, position });
    }
  }
  return clicks;
}

interface Hit {
  target: Target;
  box: Rect;
}

/** The control at a point or, where the engine knows none, the text. It must have a name of its own. */
async function hitAt(game: Player, point: Point): Promise<Hit | undefined> {
  const picked = await game.exec("pick_gameobjects", point);
  if (!picked.success) return undefined;
  const { press, objects } = picked.result as Commands["pick_gameobjects"]["result"];
  const text = objects[0]?.text ? objects[0].instanceId : undefined;
  const target =
    press?.target ??
    (text === undefined ? undefined : (await game.call("get_locator", { target: text })).target);
  if (target === undefined || BY_POSITION.test(JSON.stringify(target))) return undefined;
  const box = (await game.call("find_gameobjects", { target })).objects[0]?.box;
  return box && { target, box };
}
