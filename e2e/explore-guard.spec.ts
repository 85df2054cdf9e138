import { createSocket } from "node:dgram";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { attach, launchBrowser } from "sameframe/playwright";
import { menus } from "./support/menus.ts";
import { expect, test } from "./support/test.ts";

/**
 * Explores a game that tries every way out, and gives what a server on another host name then got.
 * Nothing in the game waits for a beacon or a call, so a last request holds its time until `awaited` has come.
 */
async function exploreOutward(site, options: object, awaited: string[] = []) {
  const heard = new Set<string>();
  let called = false;
  site.route("/called", (_, response) => {
    called = true;
    response.end();
  });
  site.route("/last", (_, response) => {
    const timer = setInterval(() => {
      if (called && awaited.every((what) => heard.has(what))) response.end();
    }, 10);
    response.on("close", () => clearInterval(timer));
  });
  const server = createServer(({ method, url }, response) => {
    heard.add(`${method} ${url}`);
    response.writeHead(200, { "access-control-allow-origin": "*" }).end("{}");
  }).on("upgrade", ({ url }, socket) => {
    heard.add(`SOCKET ${url}`);
    socket.destroy();
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const other = `http://other.test:${(server.address() as AddressInfo).port}`;
  const udp = createSocket("udp4").on("message", () => heard.add("UDP"));
  await new Promise<void>((resolve) => udp.bind(0, "127.0.0.1", resolve));
  const { port } = udp.address();
  for (const path of ["/about", "/own"]) {
    site.route(path, ({ method }, response) => {
      heard.add(`${method} ${path}`);
      response.end();
    });
  }
  site.route("/relay", (_, response) =>
    response.writeHead(307, { location: `${other}/relayed` }).end(),
  );
  const url = site.route("/game/", (_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(
      menus(
        "{ title: {} }",
        `const link = (href, more) => Object.assign(document.createElement("a"), { href }, more).click();
      const transport = (path) => \`new WebTransport("https://other.test:${port}/\${path}").ready.then(() => {})\`;
      const call = async () => {
        const iceServers = [{ urls: "turn:other.test:${port}", username: "a", credential: "b" }];
        const [one, two] = [1, 2].map(() => new RTCPeerConnection({ iceServers, iceTransportPolicy: "relay" }));
        one.createDataChannel("chat");
        await one.setLocalDescription();
        await two.setRemoteDescription(one.localDescription);
        await two.addIceCandidate({ sdpMid: "0", candidate: "candidate:1 1 udp 1 other.test ${port} typ host" });
      };
      const ways = [
        () => call().finally(() => navigator.sendBeacon("/called")),
        () => eval(transport("page")),
        () => new Worker(URL.createObjectURL(new Blob([transport("worker")]))),
        () => fetch("${other}/read"),
        () => fetch("${other}/score", { method: "POST" }).then((reply) => reply.json()),
        () => fetch("/own", { method: "POST" }),
        () => fetch("/relay", { method: "POST" }),
        () => navigator.sendBeacon("${other}/beacon"),
        () => new Worker(URL.createObjectURL(new Blob(['fetch("${other}/worker", { method: "POST" }).catch(() => {})']))),
        () => new WebSocket("${other.replace("http", "ws")}/socket"),
        () => open("${other}/popup").focus(),
        () => link("${other}/tab", { target: "_blank" }),
        () => link("/about", { download: "save" }),
        () => link("/about"),
        () => { location.href = "${other}/away"; },
        () => fetch("/last"),
      ];
      let played = false;
      onkeydown = onpointerdown = () => { played = true; };
      update = () => played && ways.shift()?.();`,
      ),
    ),
  );
  const browser = await launchBrowser({ args: ["--host-resolver-rules=MAP other.test 127.0.0.1"] });
  try {
    const game = await attach(await browser.newPage());
    const result = await game.explore({ url, frames: 600, ...options });
    return { ...result, heard: [...heard].sort(), other, port };
  } finally {
    await browser.close();
    server.close();
    udp.close();
  }
}

test("nothing that could change another host gets out, and blocking it is no finding", async ({
  site,
}) => {
  const { heard, blocked, findings, other, port } = await exploreOutward(site, {});
  expect(heard).toEqual(["GET /read", "POST /own"]);
  expect(findings).toEqual([]);
  expect(blocked).toEqual(
    expect.arrayContaining([
      { kind: "request", url: `${other}/score` },
      { kind: "request", url: other.replace("http", "ws") },
      { kind: "request", url: `turn:other.test:${port}` },
      { kind: "request", url: `https://other.test:${port}/page` },
      { kind: "request", url: `https://other.test:${port}/worker` },
      { kind: "request", url: `webrtc://other.test:${port}` },
      { kind: "popup", url: `${other}/popup` },
      { kind: "download", url: `${site.origin}/about` },
      { kind: "navigation", url: `${other}/away` },
    ]),
  );
});

test("allowRequests lets requests and sockets out, and still follows no link", async ({ site }) => {
  const posts = ["beacon", "own", "relayed", "score", "worker"].map((path) => `POST /${path}`);
  const all = ["GET /read", ...posts, "SOCKET /socket"];
  const { heard, blocked } = await exploreOutward(site, { allowRequests: true }, all);
  expect(blocked.filter(({ kind }) => kind === "request")).toEqual([]);
  // A datagram may still be on its way when the run ends.
  expect(heard.filter((what) => what !== "UDP")).toEqual(all);
});
