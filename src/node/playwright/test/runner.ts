import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { messageOf } from "../../../protocol/command-error.ts";

export type Runner = typeof import("@playwright/test");

// `require`, because a top-level await would keep CommonJS test files from loading this package.
const require = createRequire(import.meta.url);

/**
 * Makes something from Playwright Test, which is an optional peer. `attach` must be importable
 * where that cannot be loaded, so the result then is a stand-in that explains itself when used.
 */
export function withRunner<Made extends object>(make: (runner: Runner) => Made): Made {
  let runner: Runner;
  try {
    runner = require(runningCopy() ?? "@playwright/test");
  } catch (cause) {
    const [reason] = messageOf(cause).split("\n");
    const refuse = (): never => {
      const advice = 'Run "npm i -D @playwright/test", and keep one copy of it.';
      throw new Error(`\`test\` and \`expect\` need Playwright Test. ${advice} (${reason})`);
    };
    return new Proxy(refuse as Made, { get: refuse });
  }
  return make(runner);
}

/**
 * The copy that the running program sees. Playwright Test refuses to be loaded twice, and a linked
 * package or a monorepo may have another copy next to this file.
 */
function runningCopy(): string | undefined {
  try {
    return createRequire(realpathSync(`${process.argv[1]}`)).resolve("playwright/test");
  } catch {
    return undefined;
  }
}
