import { defineConfig } from "@playwright/test";

// A user's project whose tests fail, which slow/evidence.spec.ts runs and judges by what they leave.
export default defineConfig({
  testMatch: "*.run.ts",
  workers: 1,
  timeout: 60_000,
  outputDir: process.env.RESULTS,
  use: {
    baseURL: process.env.SITE,
    viewport: { width: 200, height: 100 },
    storageState: {
      cookies: [],
      origins: [{ origin: process.env.SITE, localStorage: [{ name: "saved", value: "100" }] }],
    },
  },
  projects: [
    { name: "traced", grep: /@traced/, use: { trace: "on", screenshot: "only-on-failure" } },
    { name: "plain", grepInvert: /@traced/ },
  ],
});
