import { existsSync } from "node:fs";
import path from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { CommandError } from "../../protocol/command-error.ts";
import type { Recording } from "../../protocol/recording.ts";
import type { ReplayResult } from "../../replay/arrival.ts";
import { planReplay, type ReplayOptions } from "../../replay/plan.ts";
import { type GameBrowser, openBrowser } from "../open/open-game.ts";
import type { Game } from "../playwright/attach.ts";
import { contextOptionsFor } from "../playwright/context-options.ts";
import { upFrom } from "../state-folder.ts";

export interface RecordedGameOptions {
  /** The recording's own file, near which its folder is looked for. */
  file: string;
  /** A URL, a folder or an HTML file. Default: where the game was recorded. */
  where?: string;
  /** Whether the recording's code runs, or is left out. By default it is refused. */
  eval?: boolean;
  headed?: boolean;
}

/** One build of a recording's game, with a browser to play it in. */
export class RecordedGame {
  /** With this build's addresses. */
  readonly recording: Recording;
  readonly browser: GameBrowser;
  readonly eval: boolean;

  private constructor(recording: Recording, browser: GameBrowser, mayEval: boolean) {
    this.recording = recording;
    this.browser = browser;
    this.eval = mayEval;
  }

  static async open(recording: Recording, options: RecordedGameOptions): Promise<RecordedGame> {
    const where = options.where ?? recordedPage(recording, options.file);
    const moved = (url: string | undefined): Recording =>
      planReplay(recording, { url, eval: options.eval }, undefined).script;
    // This refuses code, and a site that the user has not named.
    const { url } = moved(where && "http://localhost/");
    const browser = await openBrowser(where ?? url, options.headed);
    return new RecordedGame(moved(browser.url), browser, options.eval === true);
  }

  get url(): string {
    return this.recording.url;
  }

  /** Lends a page that is as the recording's was, in a fresh profile. */
  async withPage<Result>(use: (game: Game) => Promise<Result>): Promise<Result> {
    const { seed, date } = this.recording;
    const context = contextOptionsFor(this.recording);
    const { game } = await this.browser.newTab({ clock: "stepped", seed, date, context });
    try {
      return await use(game);
    } finally {
      await game.page.close();
    }
  }

  replay(game: Game, options: ReplayOptions = {}): Promise<ReplayResult> {
    return game.replay(this.recording, { ...options, url: this.url, eval: this.eval });
  }

  /** A replay would only wait for a page that does not come. */
  async checkServed(): Promise<void> {
    const answer = await fetch(this.url, { redirect: "manual" }).catch(() => undefined);
    await answer?.body?.cancel();
    if (answer && answer.status < 400) return;
    const fault = answer ? `answered ${answer.status}` : "does not answer";
    const message = `${this.url} ${fault}. Start the game's server, or say where the game is now: a URL or a folder.`;
    throw new CommandError("page_not_loaded", message);
  }
}

/** The HTML file of a recording that was made of a folder. */
function recordedPage({ folder, url }: Recording, file: string): string | undefined {
  if (folder === undefined) return undefined;
  const page = path.posix.normalize(unescapeUrl(new URL(url).pathname));
  const index = page.endsWith("/") ? "index.html" : "";
  const found = [".", ...upFrom(path.dirname(file))]
    .map((base) => path.join(path.resolve(base, folder), page))
    .find((place) => existsSync(path.join(place, index)));
  if (found) return found;
  const message = `The recording is of ${path.join(folder, page, index)}, which is not here. Say where the game is now: a URL or a folder.`;
  throw new CommandError("page_not_loaded", message);
}
