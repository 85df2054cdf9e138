import { defineConfig } from "@playwright/test";
import { QUICK_PAGES } from "../support/quick-pages.ts";

// A user's project, which slow/fixture.spec.ts runs and judges by its report. Some tests fail.
export default defineConfig({
  testMatch: "*.run.ts",
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 20_000 },
  outputDir: `${process.env.RESULTS}/output`,
  snapshotPathTemplate: `${process.env.RESULTS}/baselines/{testName}/{arg}{ext}`,
  use: { launchOptions: { args: ["--mute-audio", "--disable-partial-raster", QUICK_PAGES] } },
  projects: [
    // Playwright cannot reset a page that hangs.
    { name: "fresh", grep: /@fresh/ },
    { name: "reused", grepInvert: /@fresh/, use: { reuseContext: true } },
  ],
});
