import { defineConfig } from "@playwright/test";

// e2e/support/test.ts reads it.
process.env.E2E_BROWSER = "firefox";

/** Tests that need nothing of Playwright's, once more in Firefox through the Vite plugin. */
export default defineConfig({
  testDir: "e2e",
  testMatch: ["every-clock", "conformance", "filmstrip", "game-errors", "short-calls"].map(
    (name) => `${name}.spec.ts`,
  ),
  grepInvert: /@slow/,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "dot",
  use: { viewport: { width: 800, height: 600 } },
});
