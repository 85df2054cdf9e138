// Names in the page that Node knows too. This file imports nothing, since the natives need it first.

/** Playwright's binding that lists the modules which the page has requested since it last asked. */
export const MODULES_BINDING = "__sameframeModules";

/** For `Symbol.for`: where the page keeps the time functions that the clock replaces. */
export const NATIVES_KEY = "sameframe.natives";

export const FOREIGN_CLOCK = {
  global: "__pwClock",
  message:
    "Playwright's page.clock cannot share a page with sameframe's clock. Remove the page.clock calls, and use attach(page, { clock: \"stepped\" }) with editor_step or waitFor.",
};
