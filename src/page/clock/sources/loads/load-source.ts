import type { SourceHooks, SourceHost } from "../../source.ts";
import { holdForEvents } from "../media.ts";
import { holdForElements } from "./elements.ts";
import { gatePromises } from "./promises.ts";
import { gateEvents } from "./readers.ts";

/** Makes time stand still for the page's loads. */
export function loadSource({ loads, roots }: SourceHost): SourceHooks {
  gatePromises(loads);
  gateEvents(loads);
  holdForEvents(loads);
  holdForElements(loads, roots);
  loads.holdWhile("the page's fonts", () => document.fonts.status === "loading");
  return { waitsFor: () => loads.waitsFor(), warnings: () => loads.warnings() };
}
