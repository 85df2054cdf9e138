import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { decode, RED } from "./support/image.ts";
import { canvasGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const GAME = canvasGame(`context.fillStyle = "red"; context.fillRect(0, 0, 64, 48);`);
const ALWAYS = { member: "Time.timeScale", value: 1 };

test("a capture is saved under the capture folder, and is inline only on request", async ({
  open,
  captureDir,
}) => {
  const game = await open(GAME);
  const saved = await game.call("capture_game_view", { save_path: " Level 1\\été.png " });
  expect(saved).toMatchObject({
    savedPath: "Level 1/été.png",
    absolutePath: path.join(captureDir, "Level 1/été.png"),
  });
  expect(saved).not.toHaveProperty("base64");
  expect(decode(saved).at(1, 1)).toEqual(RED);
  const { capture } = await game.waitFor(ALWAYS, {
    on_met: { capture: { save_path: "b.png", include_image: true } },
  });
  expect(readFileSync(capture.absolutePath).toString("base64")).toBe(capture.base64);
  expect(readdirSync(captureDir).sort()).toEqual(["Level 1", "b.png"]);
});

test("nothing is written outside the capture folder", async ({ open, captureDir }, testInfo) => {
  const outside = testInfo.outputPath("outside");
  mkdirSync(outside);
  mkdirSync(captureDir);
  writeFileSync(path.join(outside, "kept.png"), "kept");
  symlinkSync(outside, path.join(captureDir, "link"));
  symlinkSync(path.join(outside, "kept.png"), path.join(captureDir, "file-link.png"));
  const game = await open(GAME);
  const paths = [
    "../outside/a.png",
    "a/../../a.png",
    "..\\a.png",
    path.join(outside, "a.png"),
    "C:\\a.png",
    "link/new/a.png",
  ];
  for (const save_path of paths) {
    await expect(game.call("capture_game_view", { save_path }), save_path).rejects.toThrow(
      "outside the capture folder",
    );
  }
  await expect(game.call("capture_game_view", { save_path: "a.js" })).rejects.toThrow(
    "does not name a .png file",
  );
  await game.call("capture_game_view", { save_path: "file-link.png" });
  expect(readdirSync(outside)).toEqual(["kept.png"]);
  expect(readFileSync(path.join(outside, "kept.png"), "utf8")).toBe("kept");
});

test("a file that cannot be written is an onMetError, and leaves nothing half done", async ({
  open,
  captureDir,
}) => {
  mkdirSync(path.join(captureDir, "taken.png/inner"), { recursive: true });
  const game = await open(GAME);
  const result = await game.waitFor(ALWAYS, { on_met: { capture: { save_path: "taken.png" } } });
  expect(result).toMatchObject({
    state: "met",
    onMetError: expect.stringContaining('Could not write "taken.png"'),
  });
  expect(readdirSync(captureDir)).toEqual(["taken.png"]);
});

test("a capture folder that cannot be written is an onMetError, and costs no earlier file", async ({
  open,
  captureDir,
}) => {
  const game = await open(GAME);
  const save = (save_path) => game.waitFor(ALWAYS, { on_met: { capture: { save_path } } });
  const { absolutePath } = (await save("first.png")).capture;
  const first = readFileSync(absolutePath);
  const refused = { state: "met", onMetError: expect.stringContaining("Could not write") };
  // A file where a folder should be stops even root.
  expect(await save("first.png/second.png")).toMatchObject(refused);
  renameSync(captureDir, `${captureDir}-aside`);
  writeFileSync(captureDir, "not a folder");
  const result = await save("first.png");
  expect(result).toMatchObject(refused);
  expect(result).not.toHaveProperty("capture");
  expect(readFileSync(captureDir, "utf8")).toBe("not a folder");

  rmSync(captureDir);
  renameSync(`${captureDir}-aside`, captureDir);
  expect(decode((await save("second.png")).capture).at(1, 1)).toEqual(RED);
  expect(readFileSync(absolutePath)).toEqual(first);
  expect(readdirSync(captureDir).sort()).toEqual(["first.png", "second.png"]);
});
