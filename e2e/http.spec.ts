import { readFileSync } from "node:fs";
import { connect } from "sameframe/client";
import { hostedGame } from "./support/hosted-game.ts";
import { decode } from "./support/image.ts";
import { expect, NEVER, type Project, test } from "./support/project.ts";

const statusOf = (project: Project, query = "") => project.api(`status${query}`);
const until = (project: Project, status: object, query = "") =>
  expect.poll(() => statusOf(project, query), { intervals: [20] }).toMatchObject(status);
const endlessWait = { command: "wait_for", parameters: { condition: NEVER, timeout_s: 600 } };

test("every route answers with its body and its HTTP status", async ({ project, page }) => {
  const hold = "<script>sameframe.holdReady(new Promise((go) => (window.go = go)), 'art')</script>";
  project.write({ "index.html": hostedGame("one", hold) });
  const { url } = await project.serve();
  const exec = (body) => project.api("exec", body);

  expect(await statusOf(project)).toMatchObject({ http: 200, status: "disconnected" });
  const noPage = await exec({ command: "count" });
  expect(noPage).toMatchObject({ http: 503, errorCode: "no_page" });
  expect(noPage.error).toContain(url);

  await page.goto(url);
  await until(project, { status: "settling", mode: "editor" });
  expect(await exec({ command: "count" })).toMatchObject({
    http: 503,
    status: "busy",
    busyReason: "settling",
    retryable: true,
  });
  const patient = exec({ command: "count", whenReady: true });
  expect(await exec({ command: "count", whenReady: true, timeout: 50 })).toMatchObject({
    http: 504,
    error: expect.stringContaining("settling"),
  });
  await page.evaluate("go()");
  expect(await patient).toEqual({ http: 200, success: true, result: 1 });

  expect((await exec({ commandLine: "echo 'a é'" })).result).toEqual({ text: "a é" });
  expect((await exec('\uFEFF{"argv": ["eval", "6 * 7"]}\r\n')).result).toBe(42);
  const { result } = await exec({ commandLine: "capture_game_view --save_path a/b.png" });
  expect(result.absolutePath).toBe(project.path(".sameframe/captures/a/b.png"));
  expect(decode(result).at(5, 5).slice(0, 3)).toEqual([255, 0, 0]);
  expect(readFileSync(project.path(".sameframe/.gitignore"), "utf8")).toBe("*\n");

  expect(await project.api("commands?tag=mine&detail=compact&limit=1")).toMatchObject({
    count: 1,
    total: 3,
    commands: [{ name: "count" }],
  });
  const { jobId } = (await exec({ command: "endless", job: true })).result;
  await expect
    .poll(() => project.api("progress"))
    .toMatchObject({ active: true, progress: { title: "Baking" } });
  expect(await project.api(`job?id=${jobId}`)).toMatchObject({ state: "running", result: null });
  expect(await project.api(`job?id=${jobId}&omit_nulls=true`)).not.toHaveProperty("result");
  expect(await exec({ command: "count", timeout: 20 })).toMatchObject({ http: 504 });
  expect(await project.api("job/cancel", { id: jobId })).toMatchObject({ state: "canceled" });

  const waits = [];
  for (let count = 0; count < 9; count++) {
    waits.push(
      (await exec({ ...endlessWait, parameters: { condition: NEVER, async: true } })).http,
    );
  }
  expect(waits).toEqual([...Array(8).fill(200), 429]);

  const huge = JSON.stringify({ command: "echo", parameters: { text: "x".repeat(2 ** 21) } });
  for (const [route, body, http, advice, headers] of [
    ["exec", { command: "cuont" }, 400, /Did you mean "count"/],
    ["exec", "{ command", 400, /not JSON.*Send a JSON object/],
    ["exec", "", 400, /not JSON/],
    ["exec", "[]", 400, /not an object/],
    ["exec", { command: "count", page: 1 }, 400, /Give a string/],
    ["exec", { command: "count", page: "nowhere" }, 404, /Open pages/],
    ["exec", huge, 413, /1 MiB/],
    ["exec", huge, 413, /1 MiB/, { "transfer-encoding": "chunked" }],
    ["exec", `{"parameters": ${"[".repeat(1e5)}${"]".repeat(1e5)}}`, 413, /64 levels/],
    ["commands?detail=most", undefined, 400, /compact/],
    ["job", undefined, 400, /"id"/],
    ["job?id=gone", undefined, 404, /gone/],
    ["exec", undefined, 404, /POST \/api\/exec/],
  ]) {
    expect(await project.api(route, body, { headers })).toMatchObject({
      http,
      success: false,
      error: expect.stringMatching(advice),
    });
  }
});

test("status, jobs and progress answer while the game hangs", async ({ project, page }) => {
  project.write({ "index.html": hostedGame() });
  await page.goto((await project.serve()).url);
  const { promise: released, resolve: release } = withResolvers();
  await page.route("**/hang", (route) => released.then(() => route.fulfill()));
  await until(project, { status: "ready" });
  const { jobId } = (await project.api("exec", { commandLine: "endless /hang", job: true })).result;

  await until(project, { status: "stalled", stalledSinceFrame: expect.any(Number) });
  expect(await project.api(`job?id=${jobId}`)).toMatchObject({ state: "running" });
  expect(await project.api("progress")).toMatchObject({ progress: { title: "Baking" } });
  expect(await project.api("exec", { command: "count", timeout: 50 })).toMatchObject({
    http: 504,
    error: expect.stringMatching(/never ran.*stalled since frame/),
  });
  await project.api("job/cancel", { id: jobId });
  release();
  expect((await project.api("exec", { command: "count" })).result).toBe(1);
});

function withResolvers() {
  let resolve = () => {};
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}

test("a wait ends when its client leaves, the page reloads or the host stops", async ({
  project,
  page,
}) => {
  project.write({ "index.html": hostedGame() });
  const { url, server } = await project.serve();
  const game = await connect({ cwd: project.path("some/subfolder") });
  await Promise.all([game.ready(), page.goto(url)]);
  const holding = () => until(project, { running: "wait_for" });

  const leave = new AbortController();
  project.api("exec", endlessWait, { signal: leave.signal }).catch(() => {});
  await holding();
  leave.abort();
  const counts = await Promise.all(Array.from({ length: 500 }, () => game.call("count")));
  expect(counts).toEqual(counts.map((_, index) => index + 1));

  const other = await connect({ cwd: project.root });
  void other.exec(endlessWait);
  await holding();
  await other.close();
  expect(await game.call("count")).toBe(501);

  const reloaded = project.api("exec", endlessWait);
  await holding();
  await page.evaluate("location.reload()");
  expect(await reloaded).toMatchObject({ http: 200, result: { state: "interrupted" } });
  expect(await game.call("count")).toBe(1);

  const { token } = project.descriptor();
  // Vite would reload the page by itself, which could cut off the goto below.
  await page.goto("about:blank");
  await server.restart();
  expect(project.descriptor().token).not.toBe(token);
  await page.goto(`${server.resolvedUrls?.local[0]}`);
  await game.ready();

  const handle = await game.arm(NEVER, { timeout_s: 600 });
  const armed = handle.result().catch((error) => error.result);
  const stopped = project.api("exec", endlessWait);
  await holding();
  await server.close();
  expect(await stopped).toMatchObject({ result: { state: "interrupted" } });
  expect(await armed).toMatchObject({ state: "interrupted" });
  expect(project.descriptorFiles()).toEqual([]);
  await expect(connect({ cwd: project.root })).rejects.toMatchObject({ errorCode: "no_host" });
});

test("a command goes to the page that was chosen, among pages and dev servers", async ({
  project,
  context,
}) => {
  project.write({ "one.html": hostedGame("one"), "two.html": hostedGame("two") });
  const first = await project.serve();
  const [one, two] = [await context.newPage(), await context.newPage()];
  await one.goto(`${first.url}one.html`);
  await two.goto(`${first.url}two.html`);
  await until(project, { errorCode: "ambiguous_page" });
  const ask = (page) =>
    project.api("exec", { commandLine: "get_value state.name", whenReady: true, page });

  const refusal = await ask(undefined);
  expect(refusal).toMatchObject({ http: 400, errorCode: "ambiguous_page" });
  expect((await ask("TWO.html")).result.value).toBe("two");
  const { page: name } = refusal.details.pages.find(({ url }) => url.endsWith("one.html"));
  await Promise.all([one.reload(), two.reload()]);
  expect((await ask(name)).result.value).toBe("one");
  expect(await one.evaluate("sessionStorage.length")).toBe(0);

  const second = await project.serve();
  const three = await context.newPage();
  await three.goto(`${second.url}two.html?third`);
  await expect.poll(async () => (await project.cli("pages")).json.pages).toHaveLength(3);
  await expect(connect({ cwd: project.root })).rejects.toMatchObject({
    errorCode: "ambiguous_page",
  });
  const game = await connect({ cwd: project.root, page: "third" });
  expect((await game.ready()).url).toContain("third");

  await first.server.close();
  expect((await statusOf(project)).url).toContain("third");
});
