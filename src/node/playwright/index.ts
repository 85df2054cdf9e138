export * from "../../client/index.ts";
export type { ExploreOptions } from "../../replay/explore/options.ts";
export type * from "../../replay/explore/result.ts";
export { BROWSER_FLAGS, findBrowser, launchBrowser } from "../browser.ts";
export { type AttachOptions, attach, Game } from "./attach.ts";
export { expect } from "./test/expect.ts";
export { type GameOptions, test } from "./test/fixture.ts";
export type { FrameOptions } from "./test/frame-matcher.ts";
