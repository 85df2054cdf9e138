import type { SourceHooks, SourceHost } from "../../source.ts";
import { holdForElements } from "./elements.ts";
import { gateEvents } from "./evented.ts";
import { holdForEvents } from "./held.ts";
import { gatePromises } from "./promised.ts";

/** Makes time stand still for the page's loads. */
export function loadSource({ loads, roots }: SourceHost): SourceHooks {
  gatePromises(loads);
  gateEvents(loads);
  holdForEvents(loads);
  holdForElements(loads, roots);
  loads.holdWhile("the page's fonts", () => document.fonts.status === "loading");
  return { waitsFor: () => loads.waitsFor(), warnings: () => loads.warnings() };
}
