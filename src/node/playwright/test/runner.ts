import { createRequire } from "node:module";

export type Runner = typeof import("@playwright/test");

/**
 * Makes something from Playwright Test, which is an optional peer. Without it, `attach` must still
 * be importable, so the result is a stand-in that explains itself when it is used.
 */
export function withRunner<Made extends object>(make: (runner: Runner) => Made): Made {
  // `require`, because a top-level await would keep CommonJS test files from loading this package.
  const require = createRequire(import.meta.url);
  try {
    require.resolve("@playwright/test");
  } catch {
    const refuse = (): never => {
      throw new Error('`test` and `expect` need Playwright Test. Run "npm i -D @playwright/test".');
    };
    return new Proxy(refuse as Made, { get: refuse });
  }
  return make(require("@playwright/test"));
}
