// Names in the page that Node knows too. This file imports nothing, since the natives need it first.

/** The global that holds the options while the runtime script starts. */
export const OPTIONS_GLOBAL = "__sameframeOptions";

/** The page's `RequestLink`, through which Playwright gives it its `Requests`. */
export const REQUESTS_GLOBAL = "__sameframeRequests";

/** A function that Playwright calls with `true` before a step, and with `false` as it hands over the reply. */
export const STEPPING_GLOBAL = "__sameframeStepping";

/** Marks an element, such as the editor, that is no part of the game: not timed, not captured. */
export const IGNORE_ATTRIBUTE = "data-sameframe-ignore";

/**
 * On the paced clock each element that is no part of the game, such as the editor, is sent this
 * `CustomEvent` with a person's `keydown` as its detail. Preventing it keeps the key from the game.
 */
export const KEY_OFFER_EVENT = "sameframe-key";

/** Playwright sends the window this event when a navigation has ended with no new page, as a download does. */
export const STAYED_EVENT = "sameframe-stayed";

/** URLs, since the page last asked. */
export interface Requests {
  /** The modules that it has requested. */
  modules: string[];
  /** The images, fonts and style sheets that have been on their way at any time. */
  shown: string[];
}

/** For `Symbol.for`: where the page keeps the browser's original globals, by name. */
export const NATIVES_KEY = "sameframe.natives";

export const FOREIGN_CLOCK = {
  global: "__pwClock",
  message:
    "Playwright's page.clock cannot share a page with sameframe's clock. Remove the page.clock calls, and use attach(page, { clock: \"stepped\" }) with editor_step or waitFor.",
};
/** Code that Node wants run first in each of the game's workers, which have no init scripts. */
export const WORKER_PRELUDE_GLOBAL = "__sameframeWorkerPrelude";
