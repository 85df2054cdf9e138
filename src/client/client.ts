import type { CatalogPage, CatalogQuery } from "../protocol/catalog.ts";
import type { Condition } from "../protocol/commands/condition.ts";
import type { Commands } from "../protocol/commands/index.ts";
import type { WaitOptions, WaitResult } from "../protocol/commands/wait.ts";
import {
  type CommandRequest,
  type Envelope,
  failureOf,
  type RequestOptions,
  unwrap,
} from "../protocol/envelope.ts";
import type { Status } from "../protocol/status.ts";
import { unanswered } from "./bus-link.ts";
import { Finder } from "./finder.ts";
import type { Transport } from "./transport.ts";
import { WaitHandle } from "./wait-handle.ts";
import { wireForm } from "./wire-form.ts";

export interface CallOptions extends Pick<RequestOptions, "timeout"> {
  /** Aborting it cancels the command in the game. */
  signal?: AbortSignal;
}

export type ExecOptions = RequestOptions & CallOptions;

/** Any name is allowed, since a game may not have typed its commands; known ones are completed. */
export type CommandName = keyof Commands | (string & {});

type TypesOf<Name> = Name extends keyof Commands
  ? Commands[Name]
  : { parameters: object; result: unknown };

type CallArguments<Parameters> =
  Record<never, never> extends Parameters
    ? [parameters?: Parameters, options?: CallOptions]
    : [parameters: Parameters, options?: CallOptions];

/** The one client: `game` under Playwright, and `window.sameframe` in the page. */
export class Client extends Finder {
  readonly #transport: Transport;

  constructor(transport: Transport) {
    super();
    this.#transport = transport;
  }

  /** Runs a command and gives its envelope. It never rejects. */
  exec(request: CommandRequest, options?: ExecOptions): Promise<Envelope>;
  exec(command: CommandName, parameters?: object, options?: ExecOptions): Promise<Envelope>;
  async exec(
    first: CommandRequest | string,
    second?: object,
    third?: ExecOptions,
  ): Promise<Envelope> {
    const named = typeof first === "string";
    const { signal, ...options }: ExecOptions = (named ? third : second) ?? {};
    const request = { ...options, ...(named ? { command: first, parameters: second } : first) };
    try {
      return await this.#transport.send({ op: "exec", request: wireForm(request) }, signal);
    } catch (thrown) {
      return unanswered({ op: "exec", request }, failureOf(thrown));
    }
  }

  /** Runs a command, once the game is ready, and gives its result. Rejects with a `CommandError`. */
  async call<Name extends CommandName>(
    command: Name,
    ...[parameters = {}, options]: CallArguments<TypesOf<Name>["parameters"]>
  ): Promise<TypesOf<Name>["result"]> {
    const envelope = await this.exec(command, parameters, { whenReady: true, ...options });
    return unwrap(envelope) as TypesOf<Name>["result"];
  }

  /** It answers even when the game hangs or the page is gone. */
  async status(): Promise<Status> {
    const reply = await this.#transport.send({ op: "status" });
    if (reply.success) return reply.result as Status;
    return { status: "disconnected", error: reply.error, errorCode: reply.errorCode };
  }

  async commands(query: CatalogQuery = {}): Promise<CatalogPage> {
    return unwrap(await this.#transport.send({ op: "commands", query })) as CatalogPage;
  }

  /** Resolves once the wait is armed, so nothing that is done after it can be missed. */
  async arm(condition: Condition, options: WaitOptions = {}): Promise<WaitHandle> {
    return new WaitHandle(
      this,
      await this.call("wait_for", { ...options, condition, async: true }),
    );
  }

  /** Rejects with a `WaitError` unless the condition is met. Other commands run meanwhile. */
  async waitFor(condition: Condition, options?: WaitOptions): Promise<WaitResult> {
    return (await this.arm(condition, options)).result();
  }
}
