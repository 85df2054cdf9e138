export * from "../../client/index.ts";
export { findBrowser, launchBrowser } from "../browser.ts";
export { type AttachOptions, attach, Game } from "./attach.ts";
