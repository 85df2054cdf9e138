import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { LIMITS } from "../../protocol/limits.ts";
import { saveCapture } from "../capture-folder.ts";
import { imageOf, keepImage } from "./saved-images.ts";

const png = (body) => Buffer.from(`\x89PNG\r\n\x1a\n${body}`, "latin1");

test("an image that is no longer kept is read from its file, unless that was written over", async () => {
  const folder = await mkdtemp(path.join(tmpdir(), "sameframe-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  async function save(frame) {
    const base64 = png(frame).toString("base64");
    const saved = await saveCapture(folder, { path: "s.png", base64 });
    keepImage(saved, base64);
    return { ...saved, frame };
  }
  const [first, second] = [await save(1), await save(2)];
  expect(await imageOf(first)).toEqual(png(1));

  keepImage({ absolutePath: "", sha256: "large" }, "A".repeat(LIMITS.keptImageBytes));
  expect(await imageOf(second)).toEqual(png(2));
  await expect(imageOf(first)).rejects.toThrow("no longer holds frame 1");
});
