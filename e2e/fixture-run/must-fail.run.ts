import { MUST_FAIL } from "./must-fail.ts";
import { test } from "./test.ts";

for (const [title, { run, tag }] of Object.entries(MUST_FAIL)) {
  test(title, { tag }, ({ game, page, open, site }) => {
    // After a failure that was not announced, Playwright starts a new worker and browser.
    test.fail();
    return run({ game, page, open, site, broken: true });
  });
  test(`control: ${title}`, ({ game, page, open, site }) =>
    run({ game, page, open, site, broken: false }));
}
