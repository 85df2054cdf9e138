import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,scripts}/**/*.test.ts"],
    testTimeout: 30_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
