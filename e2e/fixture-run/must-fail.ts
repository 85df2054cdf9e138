import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "sameframe/playwright";
import { ON_THE_SCREEN } from "./must-fail-screen.ts";
import { bar, WEBGL } from "./pages.ts";

const NEVER = { member: "state.n", value: -1 };
const DEAD = { member: "state.lives", value: 0 };
const BRIEFLY = { timeout: 50 };
const step = (game, frames) => game.call("editor_step", { frames });
const onFrame5 = (script) => bar(`onFrame(() => { if (state.n === 5) { ${script} } });`);

function writeBaseline(name, png) {
  const file = test.info().snapshotPath(name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, png);
}

/** The game does `script` on frame 5, and the test ends with `last` and asserts nothing. */
const ending = (cause, script, last = (_page) => {}) => ({
  cause,
  async run({ game, page, open, broken }) {
    await open(onFrame5(broken ? script : ""));
    await step(game, 9);
    await last(page);
  },
});

/** `arm` arms a wait that nobody reads. The game loses its lives on frame 5. */
const unread = (cause, arm, last = (_page) => {}) => ({
  cause: new RegExp(`An armed wait failed, and the test never read it: .*${cause.source}`),
  async run({ game, page, open, broken }) {
    await open(onFrame5("state.lives = 0"));
    const wait = await arm(game);
    await step(game, 9);
    if (!broken) await (wait.cancel?.() ?? game.call("wait_status", { wait_id: wait.waitId }));
    await last(page);
  },
});

/** `spoil` makes the question impossible to answer, so the matcher fails with and without `not`. */
function bothWays(title, cause, spoil) {
  const way = (assert) => ({
    cause,
    async run(context) {
      await context.open(bar());
      const asserting = () => assert(expect(context.game), { timeout: context.broken ? 0 : 500 });
      await (context.broken ? spoil(context, asserting) : asserting());
    },
  });
  const later = { member: "Time.time", op: "greaterThan", value: 0.2 };
  const sooner = { ...later, op: "lessThan" };
  return {
    [`${title}: a matcher`]: way((subject, options) => subject.toMeet(later, options)),
    [`${title}: a negated matcher`]: way((subject, options) => subject.not.toMeet(sooner, options)),
  };
}

/** Tests that must fail with `cause` when `broken`, and pass when not. */
export const MUST_FAIL = {
  "the game hangs": {
    tag: "@fresh",
    cause: /The game hangs since frame \d+/,
    async run({ game, page, open, broken }) {
      // The control is busy for a moment too.
      await open(bar(`state.spin = () => { for (let n = 0; ${broken} || n < 1e8; n++); }`));
      await step(game, 3);
      page.evaluate("state.spin()").catch(() => {});
    },
  },
  "the renderer dies": {
    tag: "@fresh",
    cause: /page crashed/,
    async run({ page, open, broken }) {
      await open(bar());
      if (!broken) return;
      const session = await page.context().newCDPSession(page);
      session.send("Page.crash").catch(() => {});
      await new Promise((resolve) => page.once("crash", resolve));
    },
  },
  "the WebGL context is lost": {
    cause: /lost its WebGL context/,
    async run({ game, page, open, broken }) {
      await open(WEBGL);
      await page.evaluate(`new Promise((resolve) => {
        const lost = ${broken} ? gl : document.createElement("canvas").getContext("webgl");
        lost.canvas.addEventListener("webglcontextlost", () => resolve());
        lost.getExtension("WEBGL_lose_context").loseContext();
      })`);
      await step(game, 1);
    },
  },
  "the game fails to start": {
    cause: /failed to start: .*no level/,
    async run({ game, page, site, broken }) {
      const ready = broken ? `Promise.reject(new Error("no level"))` : "Promise.resolve()";
      await page.goto(site.page(bar(`sameframe.holdReady(${ready})`)));
      await game.ready().catch(() => {});
    },
  },
  "a timer throws": ending(
    /^Error: The game had an uncaught error: .*lost save\n[^\n]*\n(?:(?!at ).)*at [^\n]*page-\d+[^\n]*(?!.*lost save)/s,
    `setTimeout(() => { throw new Error("lost save"); })`,
  ),
  "a promise is rejected, and the test goes to about:blank": ending(
    /uncaught error: .*lost save/,
    `Promise.reject(new Error("lost save"))`,
    (page) => page.goto("about:blank"),
  ),
  "the game throws, and the test closes the page": ending(
    /uncaught error: .*lost save/,
    `throw new Error("lost save")`,
    (page) => page.close(),
  ),

  "an unread wait fails": unread(/state.lives equals 0/, (game) =>
    game.arm(NEVER, { fail_if: DEAD }),
  ),
  "an unread wait fails as it is armed": unread(/typo/, (game) =>
    game.arm({ member: "state.typo", value: 1 }),
  ),
  "an unread wait times out, and the page reloads": unread(
    /timed out/,
    (game) => game.arm(NEVER, { timeout_frames: 2 }),
    (page) => page.reload(),
  ),
  "an unread wait is cut off by a reload": unread(
    /interrupted/,
    (game) => game.arm(NEVER),
    (page) => page.reload(),
  ),
  "an unread wait cannot take its capture": unread(/Nobody/, (game) =>
    game.arm(DEAD, { on_met: { capture: { target: { instanceId: 1, label: "Nobody" } } } }),
  ),
  "an unread async wait_for fails": unread(/state.lives equals 0/, (game) =>
    game.call("wait_for", { condition: NEVER, fail_if: DEAD, async: true }),
  ),

  "an unread job fails": {
    cause: /The job set_value failed, and the test never read it: .*livs/,
    async run({ game, open, broken }) {
      await open(bar());
      const { result } = await game.exec("set_value state.livs 1", undefined, { job: true });
      await step(game, 1);
      if (!broken) expect(await game.job(result.jobId)).toMatchObject({ state: "failed" });
    },
  },

  "a capture's file is written over": {
    cause: /Frame \d+ against its baseline.*9 pixels/s,
    async run({ game, open, broken }) {
      await open(bar());
      const save = () => game.call("capture_game_view", { save_path: "s.png" });
      const first = await save();
      const firstPng = readFileSync(first.absolutePath);
      await step(game, 1);
      const second = await save();
      writeBaseline("bar.png", broken ? readFileSync(second.absolutePath) : firstPng);
      await expect({ ...first }).toMatchFrame("bar.png");
    },
  },
  "a wait's file is written over, under a negated matcher": {
    cause: /should be different/,
    async run({ game, open, broken }) {
      await open(bar());
      const on_met = { capture: { save_path: "s.png" } };
      const first = await game.waitFor({ member: "state.n", value: 5 }, { on_met });
      const firstPng = readFileSync(first.capture.absolutePath);
      const { capture } = await game.waitFor({ member: "state.n", value: 6 }, { on_met });
      writeBaseline("bar.png", broken ? firstPng : readFileSync(capture.absolutePath));
      await expect(first).not.toMatchFrame("bar.png");
    },
  },

  ...bothWays("the page reloads", /interrupted/, async ({ game, page }, asserting) => {
    await game.call("editor_pause");
    const reload = async () => {
      await expect.poll(async () => (await game.call("list_waits")).waits).toHaveLength(1);
      await page.reload();
    };
    await Promise.all([asserting(), reload()]);
  }),
  ...bothWays("the page is closed", /closed or crashed/, ({ page }, asserting) =>
    page.close().then(asserting),
  ),
  "a negated matcher names a member that is not there": {
    cause: /not\.toHaveValue.*livs/s,
    async run({ game, open, broken }) {
      await open(bar());
      await expect(game).not.toHaveValue(broken ? "state.livs" : "state.lives", 0, BRIEFLY);
    },
  },
  "a negated matcher is given undefined": {
    cause: /is undefined/,
    async run({ game, open, broken }) {
      await open(bar());
      await expect(game).not.toHaveValue("state.lives", broken ? undefined : null);
    },
  },
  ...ON_THE_SCREEN,
};
