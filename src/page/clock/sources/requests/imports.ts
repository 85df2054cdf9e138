/**
 * `import()` is syntax, so it cannot be patched, and a page cannot see that one has begun. Playwright
 * can, so the page asks it which modules have been requested, and time stands still for those.
 *
 * A question costs more than a frame. So the page asks only
 *  - after the game has awaited something that may be an import, which then lands before the next frame;
 *  - as a run of steps ends, and on fixed frames. During a run Playwright keeps each module back until
 *    the next question, so one that nothing awaits lands on the same frame every time too.
 *
 * Explore's pages have input on most frames, so there an import that nothing awaits lands as the run ends.
 *
 * Rewriting `import(` as scripts are served would need no guessing. But it breaks scripts that have an
 * integrity or CSP hash, misses those from `eval` or a service worker, and slows page loads.
 */
import { LIMITS } from "../../../../protocol/limits.ts";
import type { Signal } from "../../../../util/signal.ts";
import { onAwait } from "../../../platform/awaits.ts";
import type { WorkerLink } from "../../../platform/worker-link.ts";
import type { Clock } from "../../clock.ts";
import type { Loads } from "../../loads.ts";
import { rest } from "../../rest.ts";
import { AwaitSites } from "./await-sites.ts";
import type { RequestLink } from "./request-link.ts";

/** To look at more awaits than this in a frame costs more than to ask. */
const MOST_AWAITS = 50;
const INPUT_EVENTS = ["pointerdown", "pointerup", "keydown", "keyup"];

export interface ImportParts {
  clock: Clock;
  options: { attached?: boolean; unwatched?: boolean };
  /** To tell the harness's own awaits from the game's. */
  link: WorkerLink;
  /** After these, the game's code may have run inside one of the harness's tasks. */
  sceneChanged: Signal;
  play: { changed: Signal };
}

/** Returns the source's `waitsFor`. */
export function gateImports(
  parts: ImportParts,
  requests: RequestLink,
): () => Promise<unknown> | undefined {
  const { clock } = parts;
  const { loads, frames } = clock;
  const game = watchForImports(parts, requests);
  const seen = new Set<string>();
  const { early, late } = LIMITS.stepped.unawaitedImportFrames;
  const isFixedFrame = (frame: number): boolean =>
    !parts.options.unwatched && frame % (frame < late ? early : late) === 0;
  let askedOnFrame = 0;

  requests.answered.on(({ modules }) => {
    for (const url of modules) {
      if (!seen.has(url)) holdForModule(loads, url);
      seen.add(url);
    }
  });
  // A question follows every load, so a module that starts during one is noticed before the next frame.
  requests.admit = async () => {
    const since = askedOnFrame;
    while (clock.held || (clock.framesComing && !loads.busy && askedOnFrame === since))
      await rest();
  };

  return () => {
    const isFixed = !clock.framesComing || isFixedFrame(frames.count);
    const isDue = game.mayHaveImported || (isFixed && frames.count > askedOnFrame);
    if (isDue && !requests.asking) {
      void requests.ask();
      game.mayHaveImported = false;
      askedOnFrame = frames.count;
    }
    return requests.asking;
  };
}

/** Sets the flag that it returns whenever the game does something that may involve an import. */
function watchForImports(
  { clock, link, sceneChanged, play, options }: ImportParts,
  requests: RequestLink,
): { mayHaveImported: boolean } {
  const { fixedStep, frames, loads } = clock;
  const game = { mayHaveImported: true };
  const raise = (): void => {
    game.mayHaveImported = true;
  };
  const sites = new AwaitSites(fixedStep);
  let awaitsInFrame = 0;
  frames.started.on(() => {
    awaitsInFrame = 0;
  });
  onAwait((promise) => {
    if (link.reporting) return;
    if (fixedStep.inGame) {
      if (++awaitsInFrame > MOST_AWAITS || sites.mayImport(promise)) raise();
    } else if (!(game.mayHaveImported || fixedStep.inTask || link.handling)) {
      // Any other event's listener may be the game's. So may any await between runs, or a test's.
      if (window.event !== undefined || !(requests.asking || clock.framesComing)) raise();
    }
  });
  for (const signal of [loads.delivered, sceneChanged, play.changed]) signal.on(raise);
  for (const type of options.unwatched ? [] : INPUT_EVENTS)
    window.addEventListener(type, raise, { capture: true });
  return game;
}

/** A preload link shares the import's request, and tells when the module has arrived and is parsed. */
function holdForModule(loads: Loads, url: string): void {
  if ([...document.scripts].some(({ src, type }) => src === url && type !== "module")) return;
  const link = Object.assign(document.createElement("link"), { rel: "modulepreload", href: url });
  loads.holdUntil(["the module", url], link, ["load", "error"]);
  link.onload = link.onerror = (): void => link.remove();
  document.head.append(link);
}
