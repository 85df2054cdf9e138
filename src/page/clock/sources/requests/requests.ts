import type { Source, SourceHooks } from "../../source.ts";
import { gateImports, type ImportParts } from "./imports.ts";
import { reportModulesRunPast, reportModulesUnnoticed } from "./late-modules.ts";
import { RequestLink } from "./request-link.ts";
import { untilShown } from "./shown.ts";

/** The loads that no browser API shows a page: `import()`, and what styles load. Playwright sees them. */
export function unseenRequests(parts: ImportParts): Source {
  return (host): SourceHooks => {
    if (!parts.options.attached) return reportModulesRunPast(host);
    const requests = new RequestLink();
    reportModulesUnnoticed(host, requests);
    return {
      waitsFor: gateImports(parts, requests),
      untilShown: () => untilShown(host.loads, requests),
    };
  };
}
