import { BROWSER_FLAGS, expect, test } from "sameframe/playwright";

// The browser tells its command line only with this flag.
test.use({ launchOptions: { args: ["--enable-automation"] } });

test("a test file's own launchOptions keep the flags under which captures repeat", async ({
  browser,
}) => {
  const session = await browser.newBrowserCDPSession();
  const { arguments: flags } = await session.send("Browser.getBrowserCommandLine");
  expect(flags).toEqual(expect.arrayContaining(["--enable-automation", ...BROWSER_FLAGS]));
});
