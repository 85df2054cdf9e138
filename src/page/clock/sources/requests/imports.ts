import { LIMITS } from "../../../../protocol/limits.ts";
import type { Runtime } from "../../../runtime.ts";
import type { Loads } from "../../loads.ts";
import { rest } from "../../rest.ts";
import type { SourceHooks } from "../../source.ts";
import { shortUrl } from "../loads/promises.ts";
import { AwaitSites, onAwait } from "./await-sites.ts";
import type { RequestLink } from "./request-link.ts";

/** To look at more awaits than this in a frame costs more than to ask. */
const MOST_AWAITS = 50;
const INPUT_EVENTS = ["pointerdown", "pointerup", "keydown", "keyup"];

/**
 * A page cannot see an `import()`, so it asks Playwright which modules have been requested. To ask
 * after every frame would cost more than the frame. So it asks after the game has awaited something
 * that may be an import, as a run ends, and on fixed frames. In a run Node keeps each module back until
 * the next question, so one that nothing awaits lands on the same frame every time too.
 */
export function gateImports(runtime: Runtime, requests: RequestLink): SourceHooks {
  const { clock, link, sceneChanged, play } = runtime;
  const { loads, fixedStep: stepper, frames } = clock;
  const sites = new AwaitSites(stepper);
  const seen = new Set<string>();
  let suspect = true;
  let askedOnFrame = 0;
  let awaits = 0;

  frames.started.on(() => {
    awaits = 0;
  });
  onAwait((promise) => {
    if (link.reporting) return;
    if (stepper.inGame) {
      if (++awaits > MOST_AWAITS || sites.mayImport(promise)) suspect = true;
    } else if (!(suspect || stepper.inTask || link.handling)) {
      // Any other event's listener may be the game's. So may any await between runs, or a test's.
      suspect = window.event !== undefined || !(requests.asking || clock.stepping);
    }
  });
  const suspectAll = (): void => {
    suspect = true;
  };
  // The game's commands and hooks run inside the harness's own tasks.
  for (const signal of [loads.told, sceneChanged, play.changed]) signal.on(suspectAll);
  for (const type of INPUT_EVENTS) window.addEventListener(type, suspectAll, { capture: true });

  requests.answered.on(({ modules }) => {
    for (const url of modules) {
      if (!seen.has(url)) holdForModule(loads, url);
      seen.add(url);
    }
  });
  // A question follows every load, so a module that starts during one is noticed before the next frame.
  requests.admit = async () => {
    const since = askedOnFrame;
    while (clock.held || (clock.stepping && !loads.busy && askedOnFrame === since)) await rest();
  };

  const waitsFor = (): Promise<unknown> | undefined => {
    const isFixed = !clock.stepping || frames.count % LIMITS.stepped.unawaitedImportFrames === 0;
    const isDue = suspect || (isFixed && frames.count > askedOnFrame);
    if (isDue && !requests.asking) {
      void requests.ask();
      suspect = false;
      askedOnFrame = frames.count;
    }
    return requests.asking;
  };
  return { waitsFor };
}

/** The link shares the import's request, and tells when the module has arrived and is parsed. */
function holdForModule(loads: Loads, url: string): void {
  if ([...document.scripts].some(({ src, type }) => src === url && type !== "module")) return;
  const link = Object.assign(document.createElement("link"), { rel: "modulepreload", href: url });
  loads.holdUntil(`the module ${shortUrl(url)}`, link, ["load", "error"]);
  link.onload = link.onerror = (): void => link.remove();
  document.head.append(link);
}
