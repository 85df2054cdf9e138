import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { startAgent } from "./support/agent.ts";
import { hostedGame } from "./support/hosted-game.ts";
import { decode, RED } from "./support/image.ts";
import { ownEnvironment } from "./support/installed.ts";
import { CLI, expect, NEVER, send, test } from "./support/project.ts";

const OFTEN = { intervals: [20] };
const never = JSON.stringify(NEVER);

function childrenOf({ pid }) {
  return `${execFileSync("ps", ["-A", "-o", "ppid=,pid="])}`
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number))
    .filter(([parent]) => parent === pid)
    .map(([, child]) => child);
}

test("the CLI runs a game's commands, as text or JSON, with honest exit codes", async ({
  project,
  page,
}) => {
  const hold = "<script>sameframe.holdReady(new Promise((go) => (window.go = go)))</script>";
  project.write({ "index.html": hostedGame("one", hold) });
  const { url } = await project.serve();
  const cli = (...argv) => project.cli(...argv);
  expect(await cli("count")).toMatchObject({ code: 3, stderr: expect.stringContaining(url) });

  await page.goto(url);
  await expect
    .poll(() => cli("status"), OFTEN)
    .toMatchObject({ code: 1, json: { status: "settling" } });
  const early = cli("count");
  expect((await cli("count", "--timeout", "50")).json).toMatchObject({
    errorCode: "timeout",
    error: expect.stringContaining("settling"),
  });
  await page.evaluate("go()");
  expect(await early).toMatchObject({ code: 0, stdout: '{"success":true,"result":1}\n' });

  expect((await cli("echo", "a b\x1b[2J", "--text")).stdout).toBe("text: a b\\x1b[2J\n");
  expect((await cli("command", "echo", "--page", "2", "--", "--json")).json.result).toEqual({
    text: "--json",
    page: 2,
  });
  const text = "--é\n".repeat(50_000);
  const piped = await project.pipe(`\uFEFF${text}`, "echo", "--stdin", "text");
  expect(piped.json.result.text === text).toBe(true);
  for (const bytes of [
    Buffer.from('\uFEFF"é"', "utf16le"),
    Buffer.from('"e"', "utf16le"),
    Buffer.from('"é"', "latin1"),
  ]) {
    expect(await project.pipe(bytes, "echo", "--stdin", "text")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Standard input is not UTF-8"),
    });
  }
  const latin1 = Buffer.from('{"command": "echo", "parameters": {"text": "é"}}', "latin1");
  expect((await project.api("exec", latin1)).error).toContain("not UTF-8");
  expect(await cli("echo", "--txet", "a")).toMatchObject({
    code: 2,
    json: { argProblems: expect.any(Array) },
  });
  expect(await cli("cuont", "--text")).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining('Did you mean "count"'),
  });
  expect((await cli("eval", "nothing.here")).code).toBe(1);
  expect(await cli("wait_for", never, "--timeout_s", "0")).toMatchObject({
    code: 1,
    json: { result: { state: "timedOut" } },
  });
  expect((await cli("ECHO", "--help")).stdout).toMatch(/sameframe echo <text>[\s\S]*What to say/);
  expect((await cli("simulate_pointer", "--help")).stdout).toMatch(/target .*Keys: .*\btext\b/);
  expect((await cli("commands", "--tag", "mine", "--group-by", "tag", "--text")).stdout).toMatch(
    /^mine\n +count +Does count\./,
  );

  const { stdout } = await cli("capture_game_view", "--text");
  expect(stdout).not.toContain("base64");
  expect(decode({ absolutePath: /absolutePath: (.*)/.exec(stdout)[1] }).at(5, 5)).toEqual(RED);
  expect(decode((await cli("capture_game_view")).json.result).at(5, 5)).toEqual(RED);

  const { jobId } = (await cli("endless", "--job")).json.result;
  expect((await cli("cancel", jobId)).json.state).toBe("canceled");
  expect(await cli("job", jobId)).toMatchObject({ code: 1, json: { state: "canceled" } });

  await page.evaluate("state.aborts = 0");
  const long = project.start([CLI, "endless", "--text"]);
  await expect.poll(() => long.output.stderr, OFTEN).toContain("Baking  1/4");
  long.child.kill("SIGINT");
  expect((await long.done).code).toBe(130);
  expect((await cli("get_value", "state.aborts")).json.result.value).toBe(1);
});

test("open hosts a folder, and stopping it leaves nothing behind", async ({ project }) => {
  project.write({ "game/index.html": hostedGame(), "game/.env": "secret" });
  const host = project.start([CLI, "open", "game", "--clock", "stepped", "--viewport", "320x200"]);
  await expect.poll(() => host.output.stdout + host.output.stderr, OFTEN).toContain("ready");
  const { url, port } = JSON.parse(host.output.stdout);
  expect(project.descriptor()).toMatchObject({ port, pid: host.child.pid });
  expect((await send(new URL(url).port, "/.env")).status).toBe(403);
  expect((await send(new URL(url).port, "//index.html")).status).toBe(200);

  const { frame } = (await project.cli("status")).json;
  expect((await project.cli("editor_step", "3")).json.result.frame).toBe(frame + 3);
  expect((await project.cli("eval", "innerWidth")).json.result).toBe(320);
  const { result } = (await project.cli("capture_game_view", "screen", "shot.png")).json;
  expect(result).toMatchObject({
    via: "browser",
    absolutePath: project.path(".sameframe/captures/shot.png"),
  });
  expect(decode(result).at(5, 5)).toEqual(RED);

  await project.cli("simulate_key", "a");
  const record = (await project.cli("get_input_timeline")).json;
  const { pageId } = await project.api("status");
  await project.cli("eval", "location.reload()");
  await expect
    .poll(() => project.api("status"), OFTEN)
    .toMatchObject({ status: "ready", pageId: expect.not.stringContaining(pageId) });
  const indented = JSON.stringify(record, null, 2).replace("\n", " ".repeat(2 ** 20));
  expect(await project.pipe(indented, "play_input", "--stdin", "timeline")).toMatchObject({
    code: 0,
    json: { result: { endFrame: record.result.end } },
  });

  const breaks =
    'new EventSource("/news").close(); void setTimeout(() => requestAnimationFrame(() => { throw Error("boom") }), 150)';
  const now = (await project.cli("status")).json.frame;
  await project.cli("eval", breaks);
  const threw = `threw on frame ${now + 9}: Error: boom`;
  expect((await project.cli("editor_step", "100", "--text")).stderr).toMatch(
    new RegExp(`${threw}[^]*does not control: socket since frame ${now}`),
  );
  await project.cli("eval", breaks);
  expect((await project.cli("editor_step", "100")).json).toMatchObject({
    gameErrors: [{ frame: now + 109 }],
    uncontrolled: [{ source: "socket", frame: now }],
  });
  const agent = await startAgent(project.root);
  const run = (command, parameters) =>
    agent.callTool({ name: "run", arguments: { command, parameters } });
  await run("eval", { code: breaks });
  expect((await run("editor_step", { frames: 100 })).content[0].text).toMatch(
    new RegExp(`threw on frame ${now + 209}[^]*does not control: socket`),
  );
  await agent.close();

  const children = childrenOf(host.child);
  expect(children).not.toEqual([]);
  await project.cli("editor_pause");
  const wait = project.cli("wait_for", never, "--timeout_s", "600");
  await expect.poll(() => project.api("status"), OFTEN).toMatchObject({ running: "wait_for" });
  host.child.kill("SIGINT");
  expect(await wait).toMatchObject({ code: 1, json: { result: { state: "interrupted" } } });
  expect(await host.done).toMatchObject({ code: 0, stderr: expect.not.stringContaining("rror") });
  expect(project.descriptorFiles()).toEqual([]);
  for (const pid of children) expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("close ends an open, and leaves a dev server alone", async ({ project }) => {
  project.write({ "index.html": hostedGame() });
  await project.serve();
  const host = project.start([CLI, "open", "."]);
  await expect.poll(() => host.output.stdout + host.output.stderr, OFTEN).toContain("ready");
  const children = childrenOf(host.child);
  const { port } = JSON.parse(host.output.stdout);
  expect(await project.cli("close")).toMatchObject({ code: 0, json: { closed: [port] } });
  expect(project.descriptorFiles()).not.toContain(`server-${port}.json`);
  for (const pid of children) expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  expect((await host.done).code).toBe(0);
  expect(await project.cli("close")).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("is a dev server"),
  });
});

test("open does not outlive the npx that started it", async ({ project }) => {
  project.write({ "index.html": hostedGame(), "package.json": "{}" });
  mkdirSync(project.path("node_modules/.bin"), { recursive: true });
  symlinkSync(CLI, project.path("node_modules/.bin/sameframe"));
  const npx = spawn("npx", ["--no", "sameframe", "open", ".", "--port", "0"], {
    cwd: project.root,
    env: ownEnvironment(),
  });
  await once(npx.stdout, "data");
  expect(project.descriptorFiles()).not.toEqual([]);
  npx.kill("SIGKILL");
  // The pipe stays open for as long as the host runs.
  await once(npx.stdout.resume(), "end");
  expect(project.descriptorFiles()).toEqual([]);
});

test("open fails when its browser dies", async ({ project }) => {
  project.write({ "index.html": hostedGame() });
  const host = project.start([CLI, "open", "."]);
  await expect.poll(() => host.output.stdout + host.output.stderr, OFTEN).toContain("ready");
  for (const pid of childrenOf(host.child)) process.kill(pid, "SIGKILL");
  expect(await host.done).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("browser_died"),
  });
  expect(project.descriptorFiles()).toEqual([]);
});

test("no host, a stale descriptor and bad usage each say what to do", async ({ project }) => {
  const refusal = async (code, advice, ...argv) =>
    expect(await project.cli(...argv)).toMatchObject({
      code,
      stderr: expect.stringMatching(advice),
    });
  await refusal(3, /No host is running.*sameframe open/, "status");

  const stranger = createServer((_, response) => response.end("hello")).listen(0, "127.0.0.1");
  await once(stranger, "listening");
  const { port } = stranger.address();
  const ended = project.start(["-e", "0"]);
  await ended.done;
  const descriptorOf = (pid, name = `host-${pid}-${port}.token`) => {
    project.write({ [name]: "old" });
    return JSON.stringify({ port, pid, tokenFile: project.path(name) });
  };
  for (const [descriptor, advice] of [
    [descriptorOf(ended.child.pid), /is stale.*Start the dev server/],
    ["{ half", /is stale/],
    [descriptorOf(process.pid, "diary.txt"), /is stale/],
    [descriptorOf(process.pid), /does not answer.*Start the dev server/],
  ]) {
    project.write({ ".sameframe/server.json": descriptor });
    await refusal(3, advice, "editor_status");
  }

  project.write({ "index.html": hostedGame() });
  await refusal(1, /is in use/, "open", ".", "--port", `${port}`);
  stranger.close();
  await refusal(2, /does not exist/, "open", "nowhere");
  await refusal(2, /Did you mean "stepped"/, "open", ".", "--clock", "steped");
  await refusal(2, /seed/, "open", ".", "--seed", "1e30");
  await refusal(2, /no option --haeded/, "open", ".", "--haeded");
  await refusal(2, /not a port/, "status", "--port", "http");
  expect(await project.cli("--help")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Usage"),
  });
});
