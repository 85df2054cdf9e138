import { once } from "node:events";
import { CommandError, isCommandError } from "../../protocol/command-error.ts";
import type { ReplayClient } from "../../replay/replay-client.ts";
import { type Connection, type ConnectOptions, connect } from "../connect/index.ts";
import { type OpenGame, type OpenOptions, openGame } from "../open/open-game.ts";

/** The game that an agent's tools act on: one that it opened, or else the project's running one. */
export class Session {
  readonly #defaults: ConnectOptions;
  #opened: OpenGame | undefined;
  #where = "";
  #connection: Promise<Connection> | undefined;
  /** Changes of game take turns, so that none leaves a browser behind. */
  #changing: Promise<unknown> = Promise.resolve();

  constructor(defaults: ConnectOptions) {
    this.#defaults = defaults;
  }

  async client(): Promise<ReplayClient> {
    await this.#changing;
    if (this.#opened) return this.#opened.game;
    this.#connection ??= connect(this.#defaults).catch((thrown: unknown) => {
      this.#connection = undefined;
      if (!isCommandError(thrown) || thrown.errorCode !== "no_host") throw thrown;
      throw new CommandError("no_host", "No game is open. Call open with a URL or a folder.");
    });
    return this.#connection;
  }

  /** What `open` was given, or else the address of the page. */
  async where(): Promise<string> {
    const client = await this.client();
    return this.#opened ? this.#where : `${(await client.status()).url}`;
  }

  /** Gives a warning if the game did not become ready. Failing or canceling leaves the last one open. */
  open(where: string, options: OpenOptions, signal: AbortSignal): Promise<string | undefined> {
    return this.#change(async () => {
      signal.throwIfAborted();
      const canceled = once(signal, "abort").then(() => undefined);
      const opened = await openGame(where, options);
      try {
        const warning = await Promise.race([canceled, opened.load()]);
        signal.throwIfAborted();
        await this.#release();
        [this.#opened, this.#where] = [opened, where];
        return warning;
      } catch (thrown) {
        await opened.close();
        throw thrown;
      }
    });
  }

  join(page: string | undefined): Promise<undefined> {
    return this.#change(async () => {
      const connection = await connect({ ...this.#defaults, ...(page && { page }) });
      await this.#release();
      this.#connection = Promise.resolve(connection);
      return undefined;
    });
  }

  close(): Promise<void> {
    return this.#change(() => this.#release());
  }

  #change<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.#changing.then(work);
    this.#changing = done.catch(() => {});
    return done;
  }

  async #release(): Promise<void> {
    const [opened, connection] = [this.#opened, this.#connection];
    this.#opened = this.#connection = undefined;
    await opened?.close();
    await (await connection?.catch(() => undefined))?.close();
  }
}
