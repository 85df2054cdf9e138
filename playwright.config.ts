import { defineConfig } from "@playwright/test";
import { BROWSER_FLAGS, findBrowser } from "sameframe/playwright";
import { QUICK_PAGES } from "./e2e/support/quick-pages.ts";

export default defineConfig({
  testDir: "e2e",
  projects: [
    { name: "main", testIgnore: "slow/**", grepInvert: /@slow/ },
    // Whole-package checks: installs, the oldest peers, the docs' examples and a short soak.
    // It also has the tests tagged @slow, which take long or are for an engine's other releases.
    { name: "slow", grep: /\bslow[\\/]|@slow/ },
  ],
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  // These end only a test that has failed already, so they leave room for a slow machine.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "dot",
  snapshotPathTemplate: "{testDir}/{testFileDir}/baselines/{arg}{ext}",
  // Other systems draw the same font with other pixels.
  ignoreSnapshots: process.platform !== "linux",
  use: {
    viewport: { width: 800, height: 600 },
    launchOptions: {
      executablePath: await findBrowser(),
      args: [
        ...BROWSER_FLAGS,
        QUICK_PAGES,
        // These keep the machine's GPU and font settings out of the baselines.
        "--use-angle=swiftshader",
        "--font-render-hinting=none",
        "--disable-lcd-text",
      ],
    },
  },
});
