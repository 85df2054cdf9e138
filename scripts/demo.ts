import { attach, launchBrowser } from "sameframe/playwright";
import { createServer } from "vite";

const server = await (await createServer()).listen();
const browser = await launchBrowser();
const game = await attach(await browser.newPage());
await game.goto(`${server.resolvedUrls?.local[0]}`);

const flash = await game.arm(
  { member: "MatchManager.Instance.HitFlash", value: true }, // true for one frame
  { timeout_s: 120, on_met: { capture: { save_path: "flash.png" } } },
);
const victory = await game.arm(
  { member: "MatchManager.Instance.State", value: "Ended" },
  { timeout_s: 120, on_met: { capture: { source: "screen", save_path: "victory.png" } } },
);
await game.call("autopilot");
await game.call("editor_play");

for (const wait of [flash, victory]) {
  const { capture, onMetError, frame, member, value } = await wait.result();
  console.log(`${capture?.absolutePath ?? onMetError}  frame ${frame}  ${member} = ${value}`);
}
await browser.close();
await server.close();
