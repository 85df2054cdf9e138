import { MODULES_BINDING } from "../../../protocol/page-names.ts";
import type { Runtime } from "../../runtime.ts";
import { shortUrl } from "./promised.ts";

/**
 * A page cannot see an `import()`, so it asks Playwright which modules have been requested. To ask
 * after every frame would cost more than the frame, but an import's promise is awaited where it is
 * made: a frame that awaits nothing has imported nothing.
 */
export function gateImports({ clock, link, sceneChanged, play }: Runtime): void {
  const { loads, stepper } = clock;
  const seen = new Set<string>();
  let suspect = true;
  let asking: Promise<void> | undefined;

  onAwait(() => {
    suspect ||= stepper.inGame;
    if (suspect || stepper.inTask || link.handling) return;
    // Any other event's listener may be the game's. So may any await between runs, or a test's.
    suspect = window.event !== undefined || !(asking || stepper.active);
  });
  // The game's commands and hooks run inside the harness's own tasks.
  for (const signal of [loads.told, sceneChanged, play.changed]) {
    signal.on(() => {
      suspect = true;
    });
  }

  /** The link shares the import's request, and tells when the module has arrived and is parsed. */
  function waitFor(url: string): void {
    const isClassic = [...document.scripts].some(
      ({ src, type }) => src === url && type !== "module",
    );
    if (seen.has(url) || isClassic) return;
    seen.add(url);
    const release = loads.hold(`the module ${shortUrl(url)}`);
    const link = Object.assign(document.createElement("link"), { rel: "modulepreload", href: url });
    link.onload = link.onerror = (): void => {
      link.remove();
      release();
    };
    document.head.append(link);
  }

  async function ask(requested: () => Promise<string[]>): Promise<void> {
    for (const url of await requested().catch(() => [])) waitFor(url);
    asking = undefined;
  }

  stepper.barriers.push(() => {
    const requested = suspect && !asking && Reflect.get(globalThis, MODULES_BINDING);
    if (requested) {
      asking = ask(requested);
      suspect = false;
    }
    return asking;
  });
}

/** Both `await` and `then` look up a promise's constructor. */
function onAwait(listener: () => void): void {
  const NativePromise = Promise;
  Object.defineProperty(NativePromise.prototype, "constructor", {
    configurable: true,
    get(): PromiseConstructor {
      listener();
      return NativePromise;
    },
    set(this: object, value: unknown): void {
      Object.defineProperty(this, "constructor", { value, writable: true, configurable: true });
    },
  });
}
