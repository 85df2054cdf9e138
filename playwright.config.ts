import { defineConfig } from "@playwright/test";
import { findBrowser } from "sameframe/playwright";

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 60_000,
  reporter: "dot",
  use: {
    viewport: { width: 800, height: 600 },
    launchOptions: { executablePath: await findBrowser() },
  },
});
