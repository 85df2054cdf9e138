import fc from "fast-check";
import { expect, test } from "vitest";
import { keysInCode, keysInTexts } from "./keys.ts";
import { cutScript, gapsOf, type Script, withGaps } from "./script.ts";
import { shrink } from "./shrink.ts";
import { scriptOf as runOf } from "./trail.ts";

const scriptOf = (keys: string[]): Script => ({
  acts: keys.map((key, index) => ({ type: "key", key, at: index * 20, frames: 3 })),
  end: keys.length * 20,
});

/** `failsAt` gives the time of the failure. */
async function shortest(script: Script, failsAt: (script: Script) => number | undefined) {
  let [best, attempts] = [cutScript(script, failsAt(script)), 0];
  await shrink(best, async (tried) => {
    attempts++;
    const time = failsAt(tried);
    if (time !== undefined) best = cutScript(tried, time);
    return time === undefined ? undefined : best;
  });
  return { ...best, keys: best.acts.map((act) => act.key).join(""), attempts };
}

test("a sequence among any other presses shrinks to itself, in few attempts", async () => {
  const noise = fc.array(fc.constantFrom(..."abcxyz"), { maxLength: 100, size: "max" });
  const failsAt = ({ acts }: Script) => {
    let next = 0;
    const last = acts.find((act) => act.key === "abc"[next] && ++next === 3);
    return last && last.at + 1;
  };
  await fc.assert(
    fc.asyncProperty(noise, noise, noise, async (one, two, three) => {
      const { keys, end, attempts } = await shortest(
        scriptOf([...one, "a", ...two, "b", ...three, "c"]),
        failsAt,
      );
      expect([keys, end]).toEqual(["abc", 6]);
      expect(attempts).toBeLessThan(40);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("presses that only undo each other go together", async () => {
  const failsAt = ({ acts }: Script) => {
    const last = acts.findIndex((act) => act.key === "x");
    const pauses = acts.slice(0, last).filter((act) => act.key === "p").length;
    return last >= 0 && acts[0].key === "s" && pauses % 2 === 0 ? acts[last].at + 1 : undefined;
  };
  expect((await shortest(scriptOf([..."sppppx"]), failsAt)).keys).toBe("sx");
});

test("a limit that a long run has crept up to is passed by repeating the last act", async () => {
  // e earns, f pays a fee, and u buys for more than it checks.
  const failsAt = ({ acts }: Script) => {
    let gold = 100;
    const last = acts.find(({ key }) => {
      if (key === "e") gold += 1;
      if (key === "f" && gold >= 3) gold -= 3;
      if (key === "u" && gold >= 5) gold -= 70;
      return gold < 0;
    });
    return last && last.at + 1;
  };
  const { keys, attempts } = await shortest(scriptOf([...`${"ffe".repeat(12)}u`]), failsAt);
  expect(keys).toBe("uu");
  expect(attempts).toBeLessThan(15);
});

test("a pause goes with its time, so what comes after it keeps its moment", async () => {
  // It fails on x, 40 frames of play after j.
  const failsAt = ({ acts }: Script) => {
    let [played, isPaused] = [-Infinity, false];
    const last = acts.find(({ key, at }, index) => {
      if (!isPaused && index > 0) played += at - acts[index - 1].at;
      if (key === "j") played = 0;
      if (key === "p") isPaused = !isPaused;
      return key === "x" && !isPaused && played === 40;
    });
    return last && last.at + 1;
  };
  expect((await shortest(scriptOf([..."jppx"]), failsAt)).keys).toBe("jx");
});

test("a hold that must be long stays long enough, and no longer than an eighth more", async () => {
  const script: Script = { acts: [{ type: "key", key: "a", at: 500, frames: 2000 }], end: 2510 };
  const { acts } = await shortest(script, ({ acts: [act] }) =>
    act?.frames >= 300 ? act.at + act.frames + 1 : undefined,
  );
  expect(acts[0].at).toBe(1);
  expect(acts[0].frames).toBeGreaterThanOrEqual(300);
  expect(acts[0].frames).toBeLessThan(345);
});

test("a walk of many presses becomes one hold", async () => {
  const { keys } = await shortest(scriptOf([..."rrrrrrrrx"]), ({ acts }) => {
    const walked = acts.reduce((sum, { key, frames }) => sum + (key === "r" ? frames : 0), 0);
    return walked >= 24 && acts.at(-1).key === "x" ? acts.at(-1).at + 1 : undefined;
  });
  expect(keys).toBe("rx");
});

test("of many trips through menus, the one that matters is left, in few attempts", async () => {
  // A capital goes back. The game fails on x in play, once it has been restarted from the pause.
  const exits = { "title s": "play", "title h": "help", "help H": "title", "play p": "pause" };
  Object.assign(exits, { "pause P": "play", "pause R": "play", "play Q": "title" });
  const play = (keys: string[]) => {
    let to = "title";
    return keys.map((key) => {
      const from = to;
      to = exits[`${from} ${key}`] ?? from;
      return { key, from, to };
    });
  };
  const failsAt = ({ acts }: Script) => {
    const steps = play(acts.map(({ key }) => key));
    const restart = steps.findIndex(({ key, from }) => key === "R" && from === "pause");
    const last = steps.findIndex(({ key, from }, at) => key + from === "xplay" && at > restart);
    return restart < 0 || last < 0 ? undefined : acts[last].at + 1;
  };
  const keys = [...`${"hHsapPbQ".repeat(6)}sapPabpaRabpPa${"QhHsab".repeat(6)}x`];
  const { acts } = scriptOf(keys);
  const trail = play(keys).map((step, at) => ({ ...step, acts: [acts[at]], end: at * 20 + 20 }));
  const found = await shortest(runOf(trail), failsAt);
  expect(found.keys).toBe("spRx");
  expect(found.attempts).toBeLessThan(45);
});

test("a script with its own gaps is itself", () => {
  const script = scriptOf([..."abc"]);
  expect(withGaps(script, gapsOf(script))).toEqual(script);
});

test("keys are guessed from a game's code and texts, and not from an engine's table", () => {
  const table = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `"Key${letter}"`).join();
  const code = `e.code === "KeyJ"; on("keydown-ESC"); addKeys("Q,E"); e.key === 'k'; e.keyCode == 76`;
  expect(keysInCode([table, code])).toEqual(["Escape", "KeyE", "KeyJ", "KeyK", "KeyL", "KeyQ"]);
  expect(keysInTexts(["Press Enter", "[B] bomb", "It's over"])).toEqual(["Enter", "KeyB"]);
});
