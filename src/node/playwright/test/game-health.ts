import type { Page } from "playwright-core";
import type { Caller } from "../../../client/caller.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import type { Status } from "../../../protocol/status.ts";
import { callsIn } from "../../../util/stack.ts";
import { within } from "../../within.ts";
import { gameFrame } from "../game-frame.ts";
import { unreported } from "../unreported.ts";

export interface HealthReport {
  /** None if the page holds no game any more. */
  status: Status | undefined;
  /** What is wrong with the game, a sentence or two each. */
  faults: string[];
  /** The lines of the stack of the game's first uncaught error. */
  stack: string[];
}

/** Watches a page for what must fail its test though no assertion saw it. */
export class GameHealth {
  readonly #page: Page;
  readonly #iframe: string | undefined;
  readonly #errors: Error[] = [];
  #crashed = false;

  constructor(page: Page, iframe: string | undefined) {
    this.#page = page;
    this.#iframe = iframe;
    page.on("pageerror", (error) => this.#errors.push(error));
    page.on("crash", () => {
      this.#crashed = true;
    });
  }

  async check(game: Caller, allowGameErrors: boolean): Promise<HealthReport> {
    // The answer also comes after the last errors, which travel apart from commands' replies.
    const answered = await within(LIMITS.testEndMs, this.#ping());
    const status =
      this.#page.url() === "about:blank"
        ? undefined
        : await within(LIMITS.testEndMs, game.status());
    const errors = allowGameErrors ? [] : this.#gameErrors(status);
    const advice = "If that is expected, use test.use({ allowGameErrors: true }).";
    const faults = errors.map((error) => `${error}\n${advice}`);
    if (this.#crashed) {
      faults.push("The game's page crashed: its renderer process died, perhaps out of memory.");
    } else if (!answered && (status?.status ?? "stalled") === "stalled") {
      const since = status ? ` since frame ${status.frame}` : "";
      faults.push(
        `The game hangs${since}: at the test's end its main thread did not answer for ${LIMITS.testEndMs} ms. Look for an endless loop, or a dialog that was left open.`,
      );
    }
    const stack = errors.length > 0 ? callsIn(this.#errors[0]?.stack) : [];
    return { status, faults, stack };
  }

  #gameErrors({ startError, contextLost }: Partial<Status> = {}): string[] {
    const [first, ...others] = this.#errors;
    const more = others.length > 0 ? ` (and ${others.length} more)` : "";
    return [
      first && `The game had an uncaught error${more}: ${first}`,
      startError && `The game failed to start: ${startError}`,
      contextLost && "The game's canvas has lost its WebGL context, so it shows nothing.",
    ].filter((error) => typeof error === "string");
  }

  /** A page that has closed or navigated rejects, which is an answer too. */
  async #ping(): Promise<true> {
    const ping = async (): Promise<unknown> =>
      (await gameFrame(this.#page, this.#iframe))?.evaluate("0");
    await unreported(this.#page, ping).catch(() => {});
    return true;
  }
}
