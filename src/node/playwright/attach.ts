import path from "node:path";
import type { CDPSession, Page } from "playwright-core";
import { z } from "zod";
import { untilReady } from "../../client/ready.ts";
import type { Transport } from "../../client/transport.ts";
import { parseParameters } from "../../common/parameters.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { type RuntimeOptions, runtimeOptions } from "../../protocol/options.ts";
import { STAYED_EVENT, STEPPING_GLOBAL } from "../../protocol/page-names.ts";
import type { Recording } from "../../protocol/recording.ts";
import type { Status } from "../../protocol/status.ts";
import type { ExploreOptions } from "../../replay/explore/options.ts";
import type { ExploreResult } from "../../replay/explore/result.ts";
import { lazily } from "../../util/lazily.ts";
import { DEFAULT_CAPTURE_FOLDER, saveCapture } from "../capture-folder.ts";
import { explore } from "../explore/explore.ts";
import { NodeClient } from "../recording-file.ts";
import { runtimeScript } from "../runtime-script.ts";
import { gameFrame, requireInFrame } from "./game-frame.ts";
import { PageTransport } from "./page-transport.ts";
import { refusePlaywrightClock } from "./playwright-clock.ts";
import { leaveHungPage, openSite } from "./replay-page.ts";
import { reportRequests } from "./requests.ts";
import { keepImage } from "./saved-images.ts";
import { screenshot } from "./screenshot.ts";
import { unreported } from "./unreported.ts";

const attachOptions = runtimeOptions().extend({
  /** Where `save_path` leads. Default: `.sameframe/captures` in the working folder. */
  captureDir: z.string().default(DEFAULT_CAPTURE_FOLDER),
});

export type AttachOptions = z.input<typeof attachOptions>;

/** The client for a game in a Playwright page. */
export class Game extends NodeClient {
  readonly page: Page;

  constructor(page: Page, transport: Transport) {
    super(transport);
    this.page = page;
  }

  /** Navigates, and resolves when the game is ready. `timeout` is in milliseconds, or 0 for none. */
  async goto(
    url: string,
    { timeout = LIMITS.readyTimeoutMs }: { timeout?: number } = {},
  ): Promise<Status> {
    const response = await this.page.goto(url, { waitUntil: "commit", timeout });
    if (response && response.status() >= 400) {
      throw new CommandError(
        "page_not_loaded",
        `${response.url()} answered ${response.status()}. Check the URL.`,
      );
    }
    return this.ready({ timeout });
  }

  /** Resolves when the game is ready, as after a reload. */
  ready({ timeout = LIMITS.readyTimeoutMs }: { timeout?: number } = {}): Promise<Status> {
    return untilReady(this, timeout || Infinity);
  }

  /** Plays the game by itself in fresh profiles, and gives each failure as a short recording. */
  explore(options: ExploreOptions = {}): Promise<ExploreResult> {
    const alike = { ...optionsOf.get(this.page), clock: "stepped" } as const;
    const read = (given: unknown): Promise<Recording> => this.readRecording(given);
    const attachAlike = async (page: Page, unwatched: boolean): Promise<Game> =>
      new Game(page, await openTransport(page, alike, { unwatched }));
    const host = { page: this.page, attach: attachAlike, read };
    return unreported(this.page, () => explore(host, options));
  }

  protected override async address(): Promise<string | undefined> {
    return this.page.url() === "about:blank" ? undefined : super.address();
  }

  protected override async prepareFor(recording: Recording): Promise<void> {
    const { page } = this;
    const session = await attached.get(page)?.();
    if (session && page.url() !== "about:blank" && (await this.status()).status === "stalled")
      await leaveHungPage(page, session);
    const here = await this.address();
    const isIframe = page.frames().some((frame) => frame.parentFrame() && frame.url() === here);
    if (!isIframe && URL.parse(`${here}`)?.origin !== new URL(recording.url).origin)
      await openSite(page, recording.url);
  }
}

/** Each page, with the way to make it fit for a clock that repeats. */
const attached = new WeakMap<Page, (() => Promise<CDPSession | undefined>) | undefined>();
const optionsOf = new WeakMap<Page, AttachOptions>();

/** Puts the runtime into every document that `page` loads from now on. */
export async function attach(page: Page, options: AttachOptions = {}): Promise<Game> {
  return new Game(page, await openTransport(page, options));
}

/** Does the work of `attach`, for callers that make their own client. */
export async function openTransport(
  page: Page,
  options: AttachOptions,
  own: Pick<RuntimeOptions, "unwatched"> = {},
): Promise<PageTransport> {
  const { captureDir, ...runtime } = parseParameters("attach", attachOptions, options);
  if (attached.has(page)) {
    throw new CommandError(
      "already_attached",
      "This page is attached already. Use the game that attach returned, or a new page.",
    );
  }
  attached.set(page, undefined);
  optionsOf.set(page, options);
  await unreported(page, () => refusePlaywrightClock(page)).catch((refusal: unknown) => {
    attached.delete(page);
    throw refusal;
  });
  const folder = path.resolve(captureDir);
  const transport = new PageTransport(
    page,
    {
      save: async (file) => {
        const saved = await saveCapture(folder, file);
        keepImage(saved, file.base64);
        return saved;
      },
      screenshot: (area) =>
        unreported(page, async () =>
          screenshot(page, (await gameFrame(page, runtime.iframe)) ?? page.mainFrame(), area),
        ),
      resize: (size) => unreported(page, () => page.setViewportSize(size)).then(() => null),
    },
    runtime.iframe,
  );
  // See page/input/reloads.ts.
  page.on("requestfailed", (request) => {
    if (!request.isNavigationRequest()) return;
    if (runtime.iframe === undefined && request.frame() !== page.mainFrame()) return;
    const tell = `dispatchEvent(new Event("${STAYED_EVENT}"))`;
    unreported(page, async () => requireInFrame(request.frame(), tell)).catch(() => {});
  });
  // Where runs are to repeat, the page runs no frame until it has an answer from this.
  const answerRequests = lazily(async () => {
    const session = await unreported(page, () =>
      reportRequests(page, runtime.iframe !== undefined),
    );
    // See page/graphics/showing.ts. `page.evaluate` would count as a user's gesture.
    transport.stepping.on((stepping) => {
      const expression = `window.${STEPPING_GLOBAL}?.(${stepping})`;
      unreported(page, async () => session?.send("Runtime.evaluate", { expression })).catch(
        () => {},
      );
    });
    return session;
  });
  attached.set(page, answerRequests);
  if ((runtime.clock ?? "realtime") !== "realtime") await answerRequests();
  await page.addInitScript({
    content: await runtimeScript({ eval: true, ...runtime, ...own, attached: true }),
  });
  return transport;
}
