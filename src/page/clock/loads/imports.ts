import { MODULES_BINDING } from "../../../protocol/page-names.ts";
import type { Runtime } from "../../runtime.ts";
import { shortUrl } from "./promised.ts";

type Binding = (() => Promise<string[]>) & { poll?(urls?: string[]): Promise<void> };

/**
 * A page cannot see an `import()`, so it asks Playwright which modules have been requested. To ask
 * after every frame would cost more than the frame, but an import's promise is awaited where it is
 * made: a frame that awaits nothing has imported nothing.
 */
export function gateImports({ clock, link, sceneChanged, play }: Runtime): void {
  const { loads, stepper } = clock;
  const requested = moduleAsker();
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

  async function ask(binding: Binding): Promise<void> {
    for (const url of await requested(binding)) waitFor(url);
    asking = undefined;
  }

  stepper.barriers.push(() => {
    const binding = suspect && !asking && Reflect.get(globalThis, MODULES_BINDING);
    if (binding) {
      asking = ask(binding);
      suspect = false;
    }
    return asking;
  });
}

/**
 * A call of the binding takes several round trips. Where Node can, it then keeps a long poll open: its
 * end is the next question, and the next poll brings the answer.
 */
function moduleAsker(): (binding: Binding) => Promise<string[]> {
  let endPoll: (() => void) | undefined;
  let answer: ((urls: string[]) => void) | undefined;
  return (binding) => {
    binding.poll ??= (urls) =>
      new Promise((resolve) => {
        endPoll = resolve;
        if (urls) answer?.(urls);
      });
    if (!endPoll) return binding().catch(() => []);
    endPoll();
    endPoll = undefined;
    return new Promise((resolve) => {
      answer = resolve;
    });
  };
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
