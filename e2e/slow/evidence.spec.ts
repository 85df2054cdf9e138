import path from "node:path";
import { attach } from "sameframe/playwright";
import { serveFolder } from "../../src/node/open/static-site.ts";
import { decode } from "../support/image.ts";
import { attached, playwright, resultsOf } from "../support/nested-run.ts";
import { canvasGame } from "../support/pages.ts";
import { startSite } from "../support/site.ts";
import { expect, test } from "../support/test.ts";

/** Its colour is the frame's number, what it has saved, and what the server said. It fails on frame 40. */
const GAME = canvasGame(`
  Object.assign(state, { fault: "", blue: 0, saved: Number(localStorage.saved ?? 0) });
  sameframe.holdReady(fetch("/palette").then(async (reply) => (state.blue = +(await reply.text()))));
  addEventListener("keydown", () => {
    localStorage.saved = state.saved + 1;
    fetch("/score", { method: "POST" }).catch(() => {});
  });
  let frame = 0;
  onFrame(() => {
    if (state.fault === "differ") state.blue = window.visit;
    context.fillStyle = "rgb(" + [++frame, state.saved, state.blue] + ")";
    context.fillRect(0, 0, 64, 48);
    if (frame !== 40) return;
    if (state.fault === "throw") reportError(new Error("no boss"));
    if (state.fault === "reject") Promise.reject(new Error("no boss"));
    while (state.fault === "hang");
  });`);

test.describe.configure({ mode: "serial" });

let [site, results] = [];
const requests = [];
test.beforeAll(async ({ browserName: _ }, { project }) => {
  test.setTimeout(300_000);
  site = await startSite();
  const serve = (pathname, bodyOf) =>
    site.route(pathname, ({ url }, response) => {
      requests.push(url);
      response.writeHead(200, { "content-type": "text/html" }).end(bodyOf());
    });
  serve("/game", () => `<script>visit = ${requests.length}</script>${GAME}`);
  serve("/palette", () => "7");
  serve("/score", () => "");
  const RESULTS = path.join(project.outputDir, "evidence-run");
  const variables = { RESULTS, SITE: site.origin, PLAYWRIGHT_NO_COPY_PROMPT: "1" };
  const folder = path.join(import.meta.dirname, "../evidence-run");
  results = resultsOf(await playwright(folder, "test --reporter=json", variables));
});
test.afterAll(() => site.close());

const namesOf = (title) => results[title].attachments.map(({ name }) => name);
const colourOf = (png) => decode(png).at(8, 8).slice(0, 3);

test("a passing test is not replayed, and attaches nothing", () => {
  expect(namesOf("passes")).toEqual(["trace"]);
  expect(requests.filter((url) => url === "/game?passes")).toHaveLength(1);
});

test("a failure shows the very frame that threw or rejected, and what led to it", () => {
  expect(colourOf(attached(results.throws, "error-frame.png"))).toEqual([40, 101, 50]);
  expect(colourOf(attached(results.throws, "last-frame.png"))).toEqual([70, 101, 50]);
  expect(colourOf(attached(results.rejects, "error-frame.png"))).toEqual([40, 100, 7]);
  const filmstrip = decode(attached(results.rejects, "filmstrip.png"));
  const cell = (index) => filmstrip.at((index % 3) * 400 + 200, Math.floor(index / 3) * 325 + 160);
  expect([1, 2, 3, 4, 5, 6].map((index) => cell(index)[0])).toEqual([10, 25, 35, 38, 39, 40]);
});

test("the replay sends no request again that changes something, and is not the test's screenshot", () => {
  expect(requests.filter((url) => url === "/score")).toHaveLength(1);
  expect(namesOf("throws").filter((name) => name === "screenshot")).toHaveLength(1);
});

test("a run that does not repeat gets no pictures of another run", () => {
  expect(namesOf("differs each time")).not.toContain("filmstrip.png");
  const { body } = results["differs each time"].attachments.find(
    ({ name }) => name === "not-collected",
  );
  expect(atob(body)).toContain("another picture");
});

test("the recording brings a failure back, with its commands, storage and reloads", async ({
  page,
}) => {
  const game = await attach(page, { clock: "stepped" });
  await game.replay(JSON.parse(attached(results.throws, "recording.json")));
  expect(await game.value("state")).toMatchObject({ saved: 101, fault: "throw" });
  expect((await game.call("console", { level: "error" })).entries).toMatchObject([{ frame: 40 }]);
});

test("a hang and a crash leave a recording and a filmstrip too", () => {
  const loadOf = (title) => JSON.parse(attached(results[title], "recording.json")).loads[0];
  expect(loadOf("hangs").end).toBeGreaterThanOrEqual(40);
  expect(loadOf("crashes").end).toBeGreaterThan(90);
  for (const title of ["hangs", "crashes"]) {
    expect(JSON.stringify(loadOf(title).entries)).toContain("state.fault");
    expect(namesOf(title)).toContain("filmstrip.png");
  }
});

test("in the trace viewer, each step's pane shows the frame on which it ended", async ({
  page,
}) => {
  const viewer = path.resolve("node_modules/playwright-core/lib/vite/traceViewer");
  const { origin, close } = await serveFolder(viewer);
  const trace = site.route("/trace.zip", (_, response) =>
    response
      .writeHead(200, { "access-control-allow-origin": "*" })
      .end(attached(results.throws, "trace")),
  );
  await page.setViewportSize({ width: 1400, height: 900 });
  await page.goto(`${origin}/?trace=${trace}`);
  const steps = page.getByRole("treeitem").getByText("editor_step");
  for (const [index, frame] of [20, 70].entries()) {
    await steps.nth(index).click();
    await expect(page.getByText(`Frame ${frame} of load 1`)).toBeVisible();
    const picture = page.frameLocator("iframe.snapshot-visible").locator("img");
    await expect.poll(async () => colourOf(await picture.screenshot())).toEqual([frame, 101, 50]);
  }
  close();
});
