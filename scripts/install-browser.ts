import { spawnSync } from "node:child_process";
import { findBrowser } from "../src/node/browser.ts";

const DOWNLOAD = "npx playwright-core install --no-shell chromium";
const DEBIAN = "apt-get update && apt-get install -y chromium";

async function install(what: string, command: string): Promise<boolean> {
  console.log(`No browser was found. Installing ${what}: ${command}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const { status } = spawnSync(command, { shell: true, stdio: "inherit", env });
  return status === 0 && (await findBrowser()) !== undefined;
}

async function ensureBrowser(): Promise<void> {
  if (await findBrowser()) return;
  const isRoot = process.getuid?.() === 0;
  const hasApt = spawnSync("apt-get", ["--version"]).status === 0;
  // A bare Linux lacks the libraries that the downloaded build needs, and only root can add them.
  const download =
    isRoot && hasApt ? `${DOWNLOAD} && npx playwright-core install-deps chromium` : DOWNLOAD;
  if (await install("Playwright's Chromium", download)) return;
  if (isRoot && hasApt && (await install("Debian's Chromium", DEBIAN))) return;
  const command = hasApt ? `sudo sh -c "${DEBIAN}"` : DOWNLOAD;
  throw new Error(`No browser could be installed. Run this, then try again:\n\n  ${command}\n`);
}

await ensureBrowser().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
