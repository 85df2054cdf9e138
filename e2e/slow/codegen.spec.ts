import { readFileSync } from "node:fs";
import { linkForTests, shell } from "../support/installed.ts";
import { canvasGame } from "../support/pages.ts";
import { expect, test } from "../support/project.ts";
import { held, recordingOf } from "../support/recordings.ts";

const BUTTON = `Play "); \`\${x}\``;

// What it draws depends on the frame of every input, and on what is stored.
const game = (speed, script = "") =>
  `${canvasGame(`let [frame, x, y, right] = [0, Number(localStorage.x ?? 0), 0, false];
    onkeydown = () => (right = true);
    onkeyup = () => { right = false; localStorage.x = x; };
    onclick = () => (y = frame % 40);
    ${script}
    onFrame(() => {
      frame++;
      if (right) x += ${speed};
      context.clearRect(0, 0, 64, 48);
      context.fillRect(x, y, 4, 4);
      context.fillRect(frame % 64, 47, 1, 1);
    });`)}<button style="position: fixed; left: 100px; top: 100px; height: 40px">${BUTTON}</button>`;

const PLAY = [
  [3, 20, 20],
  [9, 110, 110],
  ...held({ x: 110, y: 110 }, 12, 17),
  [19, 30, 30],
  ...held({ key: "ArrowRight" }, 30, 41),
  { frame: 50, mark: "moved */ ../away" },
];

test("generated tests pass as they are, and fail when the game is broken", async ({ project }) => {
  test.setTimeout(180_000);
  const stored = { local: { x: "7", note: `${BUTTON} \\` }, session: {}, indexedDB: {} };
  const again = [20, [...held({ key: "KeyD" }, 5, 8), { frame: 20, mark: "again" }]];
  const reloads =
    "onmousemove = () => localStorage.once || location.reload(localStorage.once = 1);";
  const byGame = recordingOf(
    [
      [3, [[3, 20, 20]]],
      [60, PLAY],
    ],
    { folder: "reloads" },
  );
  byGame.loads[1].byGame = true;
  const recordings = {
    plain: recordingOf([[60, PLAY]], { folder: "game" }),
    stored: recordingOf([[60, PLAY], again], { folder: "game", storage: stored }),
    hover: recordingOf([[60, PLAY]], { folder: "hover" }),
    byGame,
  };
  // The second load finds what the first has saved.
  recordings.stored.loads[1].storage = { ...stored, local: { ...stored.local, x: "18" } };
  const write = (speed) =>
    project.write({
      "game/index.html": game(speed),
      "hover/index.html": game(speed, "onmousemove = () => x++;"),
      "reloads/index.html": game(speed, reloads),
    });
  write(1);
  linkForTests(project);
  const sources = {};
  for (const [name, recording] of Object.entries(recordings)) {
    project.write({ [`${name}.json`]: JSON.stringify(recording) });
    const { json, stderr } = await project.cli("codegen", `${name}.json`, `--out=${name}.spec.mjs`);
    expect(stderr).toBe("");
    sources[name] = readFileSync(json.file, "utf8");
  }
  expect(sources.plain).toContain(`
  await game.goto("/");
  await game.seek(9);
  await game.getByText(${JSON.stringify(BUTTON)}).click({ frames: 5 });
  await game.step(12);
  await game.press("ArrowRight", { frames: 11 });
  await game.step(9);
  await expect(game).toMatchFrame("moved-away.png");
`);
  expect(sources.stored).toMatch(/game\.replay\(.*getByText.*game\.reload\(\).*press\("KeyD"/s);
  expect(sources.hover, "it keeps moves that matter").toMatch(/"move".*getByText/s);
  expect(sources.byGame).toContain("game.replay(");

  const run = (flags = "") => shell(project, `npx playwright test --workers=1 ${flags}`);
  expect(await run("--update-snapshots")).toContain("4 passed");
  const { picture } = (await project.cli("replay", "stored.json")).json;
  const baseline = `stored.spec.mjs-snapshots/again-${process.platform}.png`;
  expect(readFileSync(project.path(baseline))).toEqual(readFileSync(picture));
  write(2);
  await expect(run()).rejects.toThrow("4 failed");
});
