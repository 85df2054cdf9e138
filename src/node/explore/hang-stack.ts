import type { Page } from "playwright-core";
import { sleep } from "../../util/sleep.ts";

const PAUSE_MS = 1000;
const MOST_CALLS = 12;

/** Gives a function that tells where the page is stuck. A debugger cannot be attached once it is. */
export async function prepareForHang(page: Page): Promise<() => Promise<string | undefined>> {
  // Only Chromium has sessions.
  const session = await page
    .context()
    .newCDPSession(page)
    .catch(() => undefined);
  if (!session) return async () => undefined;
  const urls = new Map<string, string>();
  let onPause: ((stack: string) => void) | undefined;
  session.on("Debugger.scriptParsed", ({ scriptId, url }) => urls.set(scriptId, url));
  session.on("Debugger.paused", ({ callFrames }) => {
    const calls = callFrames.flatMap(
      ({ functionName, location: { scriptId, lineNumber, columnNumber = 0 } }) => {
        // The harness's own scripts have no address.
        const place = `${urls.get(scriptId)}:${lineNumber + 1}:${columnNumber + 1}`;
        return urls.get(scriptId)
          ? `    at ${functionName ? `${functionName} (${place})` : place}`
          : [];
      },
    );
    if (onPause) onPause(["Hang", ...calls.slice(0, MOST_CALLS)].join("\n"));
    // The game has a `debugger` statement.
    else session.send("Debugger.resume").catch(() => {});
  });
  await session.send("Debugger.enable");
  return () => {
    const paused = new Promise<string>((resolve) => {
      onPause = resolve;
    });
    session.send("Debugger.pause").catch(() => {});
    return Promise.race([paused, sleep(PAUSE_MS).then(() => undefined)]);
  };
}
