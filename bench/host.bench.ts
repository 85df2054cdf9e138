import assert from "node:assert";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { connect } from "sameframe/client";
import { startAgent } from "../e2e/support/agent.ts";
import { hostedGame } from "../e2e/support/hosted-game.ts";
import { CLI, Project } from "../e2e/support/project.ts";
import type { Lab } from "./lab.ts";
import { type Row, sideBySide, timed } from "./measure.ts";

const ECHO = `require("node:http")
  .createServer((request, response) => request.pipe(response))
  .listen(0, "127.0.0.1", function () { console.log(this.address().port); })`;

const BODY = JSON.stringify({ command: "get_value", parameters: { member: "state.name" } });

export default async function* (lab: Lab): AsyncIterable<Row> {
  const project = new Project();
  try {
    yield* calls(lab, project);
    const agent = await startAgent(project.root);
    const ours = Buffer.byteLength(JSON.stringify(await agent.listTools()));
    await agent.close();
    const what = "The MCP tool list";
    yield { what, ours, baseline: 6000, against: "its budget", unit: "B", target: { atMost: 1 } };
  } finally {
    await project.remove();
  }
}

async function* calls(lab: Lab, project: Project): AsyncIterable<Row> {
  // Both servers get a process of their own, as they have in real use.
  project.link();
  project.write({
    "index.html": hostedGame(),
    "serve.js": `import { sameframe } from "sameframe/vite";
      import { createServer } from ${JSON.stringify(import.meta.resolve("vite"))};
      const config = { plugins: [sameframe()], logLevel: "silent", server: { port: 0 } };
      console.log((await (await createServer(config)).listen()).resolvedUrls.local[0]);`,
  });
  const firstLine = async (argv: string[]) =>
    String(await once(project.start(argv).child.stdout, "data")).trim();
  const [url, echoPort] = await Promise.all([firstLine(["serve.js"]), firstLine(["-e", ECHO])]);
  const page = await lab.browser.newPage();
  await page.goto(url);
  await (await connect({ cwd: project.root })).ready();

  // Extra certificates slow every start of Node, which would flatter the ratio.
  const plainNode = { NODE_EXTRA_CA_CERTS: undefined };
  const run = (argv: string[]) => () =>
    timed(async () => assert.equal((await project.start(argv, plainNode).done).code, 0));
  const [cli, node] = await sideBySide(40, run([CLI, "get_value", "state.name"]), run(["-e", "0"]));
  const common = { unit: "ms", target: { atMost: 2 } };
  yield { what: "A CLI call", ours: cli, baseline: node, against: "`node -e 0`", ...common };

  const { port, token } = project.descriptor();
  const agent = new Agent({ keepAlive: true });
  const post = async (to: number) => {
    const headers = { authorization: `Bearer ${token}` };
    const options = { host: "127.0.0.1", port: to, path: "/api/exec", method: "POST" };
    const [response] = await once(request({ ...options, agent, headers }).end(BODY), "response");
    assert.equal(response.statusCode, 200);
    await response.toArray();
  };
  const [ours, baseline] = await sideBySide(
    1000,
    () => timed(() => post(port)),
    () => timed(() => post(Number(echoPort)).then(() => page.evaluate(() => state.name))),
  );
  const against = "a bare HTTP echo plus `page.evaluate`";
  yield { what: "An HTTP command", ours, baseline, against, ...common };
  await lab.clear();
}
