/** Playwright cannot drive a stock Firefox, so this speaks a little WebDriver BiDi to it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { WebSocket } from "ws";

const PREFERENCES = {
  // Firefox calls many services as it starts. They end at a closed port; loopback skips a proxy.
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": 9,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": 9,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
  "webgl.force-enabled": true,
};

/** Starts `firefox-esr` in a window on a virtual display, with a fresh profile. */
export async function launchFirefox() {
  const profile = mkdtempSync(path.join(os.tmpdir(), "sameframe-firefox-"));
  const preferences = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(path.join(profile, "user.js"), preferences.join(""));
  const flags = ["--no-remote", "--profile", profile, "--remote-debugging-port=0"];
  const child = spawn("xvfb-run", ["--auto-servernum", "firefox-esr", ...flags], {
    stdio: ["ignore", "ignore", "pipe"],
    env: { ...process.env, HOME: profile },
  });
  const send = await openSession(await addressIn(child.stderr));
  return {
    newPage: (viewport) => newPage(send, viewport),
    async close() {
      await Promise.all([once(child, "exit"), send("browser.close")]);
      rmSync(profile, { recursive: true, force: true });
    },
  };
}

async function addressIn(output) {
  for await (const line of createInterface(output)) {
    const [address] = line.match(/ws:\/\/\S+/) ?? [];
    if (address) return output.resume() && address;
  }
  throw new Error("Firefox did not start. It needs the packages firefox-esr and xvfb.");
}

async function openSession(address) {
  const socket = new WebSocket(`${address}/session`);
  const open = new Map();
  socket.on("message", (text) => {
    const { id, type, result, message } = JSON.parse(text);
    if (type === "error") open.get(id)?.reject(new Error(message));
    else open.get(id)?.resolve(result);
  });
  await once(socket, "open");
  const send = (method, params = {}) =>
    new Promise((resolve, reject) => {
      open.set(open.size + 1, { resolve, reject });
      socket.send(JSON.stringify({ id: open.size, method, params }));
    });
  await send("session.new", { capabilities: {} });
  return send;
}

/** The few methods of Playwright's `Page` that the tests for both browsers use. */
async function newPage(send, viewport) {
  const { userContext } = await send("browser.createUserContext");
  const { context } = await send("browsingContext.create", { type: "tab", userContext });
  await send("browsingContext.setViewport", { context, viewport });
  let shown = "about:blank";
  const act = (type, actions) =>
    send("input.performActions", { context, actions: [{ type, id: type, actions }] });
  return {
    url: () => shown,
    viewportSize: () => viewport,
    async goto(url) {
      shown = url;
      await send("browsingContext.navigate", { context, url, wait: "interactive" });
    },
    async evaluate(code, argument) {
      const source = typeof code === "function" ? `(${code})(${JSON.stringify(argument)})` : code;
      const { result, exceptionDetails } = await send("script.evaluate", {
        expression: `Promise.resolve((0, eval)(${JSON.stringify(source)})).then(JSON.stringify)`,
        target: { context },
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return result.value && JSON.parse(result.value);
    },
    async screenshot({ clip } = {}) {
      const area = clip && { type: "box", ...clip };
      const { data } = await send("browsingContext.captureScreenshot", { context, clip: area });
      return Buffer.from(data, "base64");
    },
    keyboard: {
      press: (value) =>
        act("key", [
          { type: "keyDown", value },
          { type: "keyUp", value },
        ]),
    },
    mouse: {
      click: (x, y) =>
        act("pointer", [
          { type: "pointerMove", x, y },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ]),
    },
    close: () => send("browser.removeUserContext", { userContext }),
  };
}
