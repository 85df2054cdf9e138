import { startAgent } from "./support/agent.ts";
import { startDemo } from "./support/demo.ts";
import { hostedGame } from "./support/hosted-game.ts";
import { decode, RED } from "./support/image.ts";
import { canvasGame } from "./support/pages.ts";
import { expect, NEVER, test } from "./support/project.ts";
import { startSite } from "./support/site.ts";

async function use(agent, name, input = {}, options = {}) {
  const { content, isError = false } = await agent.callTool(
    { name, arguments: input },
    { timeout: 150_000, ...options },
  );
  const [{ text }] = content;
  return {
    isError,
    text: content.map((part) => part.text ?? "").join("\n"),
    json: /^[{[]/.test(text) ? JSON.parse(text.split("\n")[0]) : undefined,
    images: content
      .filter(({ type }) => type === "image")
      .map(({ data }) => decode({ base64: data })),
  };
}

test("an agent plays the demo to victory", async ({ project }, testInfo) => {
  test.slow();
  const demo = await startDemo(testInfo.outputPath("cache"));
  const agent = await startAgent(project.root);
  expect(Buffer.byteLength(JSON.stringify(await agent.listTools()))).toBeLessThanOrEqual(6000);
  expect(await use(agent, "look")).toMatchObject({
    isError: true,
    text: expect.stringContaining("Call open"),
  });

  const opened = await use(agent, "open", { url: demo.url, clock: "stepped" });
  expect(opened.json).toMatchObject({ status: "ready", playMode: "stopped" });
  const title = await use(agent, "look", { max_resolution: 480 });
  expect(title.images[0].width).toBe(480);
  expect(title.text).toMatch(/play/i);

  const playButtonInImage = { x: 185, y: 190 };
  const { scale } = title.json.capture;
  await use(agent, "pointer", { x: playButtonInImage.x / scale, y: playButtonInImage.y / scale });
  const state = (value) => ({ member: "MatchManager.Instance.State", value });
  expect((await use(agent, "wait", { condition: state("Playing") })).json.met).toBe(true);

  const playerX = async () => {
    const parameters = { target: "/Level/Player", member: "x" };
    return (await use(agent, "run", { command: "get_value", parameters })).json.value;
  };
  const before = await playerX();
  await use(agent, "key", { key: "KeyA", frames: 10 });
  expect(await playerX()).toBeLessThan(before);

  expect((await use(agent, "commands", { query: "demo" })).text).toContain("autopilot");
  expect((await use(agent, "commands", { name: "autopilot" })).text).toContain("enabled");
  await use(agent, "run", { command: "autopilot" });
  const ended = await use(agent, "wait", {
    condition: state("Ended"),
    timeout_s: 120,
    on_met: { capture: { source: "screen" } },
  });
  expect(ended).toMatchObject({ isError: false, json: { met: true } });
  expect(ended.images[0].width).toBeLessThanOrEqual(1024);
  expect(ended.text).not.toContain("base64");
  await use(agent, "run", { command: "editor_step", parameters: { frames: 60 } });
  expect((await use(agent, "look")).text).toMatch(/victory/i);
  await agent.close();
  await demo.close();
});

test("on a canvas that cannot be read, look gives the image, the DOM and the reason", async ({
  project,
  page,
}) => {
  project.write({
    "index.html": `<!doctype html><link rel="icon" href="data:,"><canvas></canvas><button>Retry</button><script>
      const gl = document.querySelector("canvas").getContext("webgl2");
      gl.clearColor(1, 0, 0, 1);
      (function draw() { gl.clear(gl.COLOR_BUFFER_BIT); requestAnimationFrame(draw); })();
    </script>`,
  });
  await page.goto((await project.serve()).url);
  await expect.poll(() => project.api("status")).toMatchObject({ status: "ready" });
  const { isError, images, json } = await use(await startAgent(project.root), "look");
  expect([isError, images[0].at(5, 5)]).toEqual([false, RED]);
  expect(json.scene).toMatchObject({
    dom: [{ text: "Retry", pressable: true }],
    incomplete: expect.stringContaining("input by coordinates"),
  });
});

test("an agent joins a page that is open, gets errors as text and progress, and can cancel", async ({
  project,
  page,
}) => {
  project.write({ "index.html": hostedGame("one", "<style>canvas { width: 640px }</style>") });
  await page.goto((await project.serve()).url);
  await page.evaluate(
    'Object.assign(document.querySelector("canvas"), { width: 2048, height: 1024 })',
  );
  await expect.poll(() => project.api("status")).toMatchObject({ status: "ready" });
  const agent = await startAgent(project.root);

  const { images, text } = await use(agent, "look");
  expect(images[0]).toMatchObject({ width: 1024, height: 512 });
  expect(images[0].at(5, 5)).toEqual(RED);
  expect(text).toContain("x = imageX / 1.6");
  for (const [name, input, advice] of [
    ["run", { command: "cuont" }, "Did you mean"],
    ["key", {}, "key"],
    ["wait", { condition: NEVER, timeout_s: 0 }, "timedOut"],
    ["open", { url: "nowhere" }, "does not exist"],
    ["open", { clock: "stepped" }, "need url"],
    ["open", { url: project.root, date: "2030-02-30" }, "not a date"],
  ]) {
    expect(await use(agent, name, input)).toMatchObject({
      isError: true,
      text: expect.stringContaining(advice),
    });
  }

  const cancel = new AbortController();
  await new Promise((onprogress) => {
    use(agent, "run", { command: "endless" }, { signal: cancel.signal, onprogress }).catch(
      () => {},
    );
  });
  await expect.poll(() => project.api("progress")).toMatchObject({ progress: { title: "Baking" } });
  cancel.abort();
  const parameters = { member: "state.aborts" };
  expect((await use(agent, "run", { command: "get_value", parameters })).json.value).toBe(1);

  const site = await startSite();
  const leave = new AbortController();
  const url = site.route("/never", () => leave.abort());
  await expect(use(agent, "open", { url }, { signal: leave.signal })).rejects.toThrow();
  const kept = await use(agent, "run", { command: "get_value", parameters }, { timeout: 25_000 });
  expect(kept.json.value, "a canceled open leaves the last game").toBe(1);

  const hung = new Promise((resolve) => site.route("/hang", (_, response) => resolve(response)));
  await page.evaluate(`void setTimeout(() => {
    const request = new XMLHttpRequest();
    request.open("GET", "${site.origin}/hang", false);
    request.send();
  })`);
  const release = await hung;
  for (const [name, input] of [["look"], ["key", { key: "a" }]]) {
    expect((await use(agent, name, input)).json).toMatchObject({ errorCode: "stalled" });
  }
  expect(await use(agent, "run", { command: "console" })).toMatchObject({ isError: false });
  release.writeHead(200, { "access-control-allow-origin": "*" }).end();
  site.close();

  await page.evaluate(() => {
    const noise = new ImageData(2048, 1024);
    noise.data.set(noise.data.map(() => Math.random() * 256));
    onFrame(() => context.putImageData(noise, 0, 0));
  });
  await expect.poll(() => project.api("status")).toMatchObject({ status: "ready" });
  const huge = await use(agent, "wait", {
    condition: { member: "state.name", value: "one" },
    on_met: { capture: { width: 2048 } },
  });
  expect(huge).toMatchObject({ images: [], text: expect.stringContaining("0 of 1 images") });
  await agent.close();
});

test("an agent explores, then replays a finding, seeks in it and saves the run @slow", async ({
  project,
}) => {
  const bug = `new Image().src = "logo.png";
    addEventListener("keydown", () => setTimeout(() => state.boss.wake(), 100));`;
  project.write({ "game/index.html": canvasGame(bug), "package.json": "{}" });
  const agent = await startAgent(project.root);
  await use(agent, "open", { url: "game" });
  const explored = await use(agent, "explore", { maxFindings: 1, ignore: ["logo"] });
  const [{ frame, recordingFile, message }] = explored.json.findings;
  expect([message, explored.images.length]).toEqual([expect.stringContaining("wake"), 1]);

  const recording = (input) => use(agent, "recording", input);
  const log = async () => (await use(agent, "run", { command: "console" })).text;
  expect((await recording({ action: "replay", file: recordingFile })).json).toMatchObject({
    frame,
  });
  expect(await log()).toContain("wake");
  await recording({ action: "seek", frame: frame - 2 });
  expect(await log()).not.toContain("wake");
  expect((await recording({ action: "save" })).json).toMatchObject({ frame: frame - 2 });
  for (const file of ["package.json", "../run.json"])
    expect(await recording({ action: "save", file })).toMatchObject({ isError: true });
  await agent.close();
});
