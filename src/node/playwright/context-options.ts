import type { BrowserContextOptions } from "playwright-core";
import type { Recording } from "../../protocol/recording.ts";

/** For `browser.newContext`: a browser as near to the recording's as can be. */
export function contextOptionsFor(recording: Recording): BrowserContextOptions {
  const { viewport, pixelRatio, locale, timeZone } = recording;
  return { viewport, deviceScaleFactor: pixelRatio, locale, timezoneId: timeZone };
}
