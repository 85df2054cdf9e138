import { failureOf, unlessReloaded, unwrap } from "../common/envelope.ts";
import type { CatalogQuery, CatalogReply } from "../protocol/catalog.ts";
import type { Capture } from "../protocol/commands/capture.ts";
import type { Condition } from "../protocol/commands/condition.ts";
import type { InputResult, PointerResult } from "../protocol/commands/input.ts";
import type { Target } from "../protocol/commands/target.ts";
import type { WaitResult } from "../protocol/commands/wait.ts";
import type { CommandRequest, Envelope, RequestOptions } from "../protocol/envelope.ts";
import type { Point } from "../protocol/input/actions.ts";
import type { Job, JobTicket, ProgressReply, ReadOptions } from "../protocol/job.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Status } from "../protocol/status.ts";
import type { BusCall } from "../protocol/wire.ts";
import { unanswered } from "./bus-link.ts";
import { type CallResult, callResult } from "./call-result.ts";
import type {
  CallArguments,
  Caller,
  CallOptions,
  CommandName,
  GameValue,
  TypesOf,
  WaitOptions,
} from "./caller.ts";
import { ambiguous, Locator } from "./locator.ts";
import { LocatorQueries } from "./locator-queries.ts";
import { untilReady } from "./ready.ts";
import { inSeconds } from "./timeout.ts";
import type { Transport } from "./transport.ts";
import { WaitHandle } from "./wait-handle.ts";
import { wireForm } from "./wire-form.ts";

export type ExecOptions = RequestOptions & CallOptions;

/** A command's parameters, less those that its short form takes by position. */
type ShortOptions<Name, Given extends string = never> = Omit<TypesOf<Name>["parameters"], Given> &
  CallOptions;

/** The one client: `game` under Playwright, and `window.sameframe` in the page. */
export class Client extends LocatorQueries<Locator> implements Caller {
  readonly #transport: Transport;

  constructor(transport: Transport) {
    super();
    this.#transport = transport;
  }

  locator(target: Target): Locator {
    return new Locator(this, target);
  }

  /**
   * Runs a command and gives its envelope. It never rejects. A string with no parameters is a
   * command line.
   */
  exec(
    request: CommandRequest & { job: true },
    options?: ExecOptions,
  ): Promise<Envelope<JobTicket>>;
  exec(
    command: CommandName,
    parameters: object | undefined,
    options: ExecOptions & { job: true },
  ): Promise<Envelope<JobTicket>>;
  exec(request: CommandRequest, options?: ExecOptions): Promise<Envelope>;
  exec(command: CommandName, parameters?: object, options?: ExecOptions): Promise<Envelope>;
  async exec(
    first: CommandRequest | string,
    second?: object,
    third?: ExecOptions,
  ): Promise<Envelope> {
    const named = typeof first === "string";
    const { signal, ...options }: ExecOptions = (named ? third : second) ?? {};
    const subject = (text: string): CommandRequest =>
      second === undefined ? { commandLine: text } : { command: text, parameters: second };
    const request = { ...options, ...(named ? subject(first) : first) };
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
  ): Promise<CallResult<Name, TypesOf<Name>["result"]>> {
    const envelope = await this.exec(command, parameters, { whenReady: true, ...options });
    return callResult(command, envelope) as CallResult<Name, TypesOf<Name>["result"]>;
  }

  /** Runs exactly this many frames. A game that plays in real time is paused first. */
  step(frames = 1, options?: CallOptions): Promise<TypesOf<"editor_step">["result"]> {
    return this.call("editor_step", { frames }, options);
  }

  /** Holds a key or a chord for one frame, or for `frames`, and lets it go. */
  press(
    key: string,
    { timeout, signal, ...parameters }: ShortOptions<"simulate_key", "key"> = {},
  ): Promise<InputResult> {
    return this.call("simulate_key", { ...parameters, key }, { timeout, signal });
  }

  /** Clicks a point, in CSS pixels from the canvas's top left. */
  click(
    point: Point,
    {
      timeout,
      signal,
      ...parameters
    }: CallOptions &
      Pick<TypesOf<"simulate_pointer">["parameters"], "button" | "pointer_type" | "frames"> = {},
  ): Promise<PointerResult> {
    return this.call(
      "simulate_pointer",
      { ...parameters, x: point?.x, y: point?.y },
      { timeout, signal },
    );
  }

  /** Reads a member path, such as `player.health`, now. */
  async value<Value = GameValue>(
    member: string,
    { timeout, signal, ...parameters }: ShortOptions<"get_value", "member"> = {},
  ): Promise<Value> {
    const read = await this.call("get_value", { ...parameters, member }, { timeout, signal });
    if (read.matchCount === undefined) return read.value as Value;
    throw ambiguous(this.locator(parameters.target ?? { type: parameters.findType }));
  }

  /** Captures the game as a PNG. It comes as `base64`, unless `save_path` is given. */
  capture({
    timeout,
    signal,
    ...parameters
  }: ShortOptions<"capture_game_view"> = {}): Promise<Capture> {
    return this.call("capture_game_view", parameters, { timeout, signal });
  }

  /** Reloads the page, and resolves when the game is ready. `timeout` is in milliseconds, or 0 for none. */
  async reload({ timeout = LIMITS.readyTimeoutMs }: { timeout?: number } = {}): Promise<Status> {
    const { pageId } = await this.status();
    unlessReloaded(await this.exec("reload_page", {}, timeout ? { timeout } : {}));
    return untilReady(this, timeout || Infinity, ["no_page"], pageId);
  }

  /**
   * It answers even when the game hangs or the page is gone. While the game settles, the answer may
   * wait up to `patienceMs` for that to end.
   */
  async status({ patienceMs }: { patienceMs?: number } = {}): Promise<Status> {
    const reply = await this.#transport.send({ op: "status", patienceMs });
    if (reply.success) return reply.result as Status;
    return { status: "disconnected", error: reply.error, errorCode: reply.errorCode };
  }

  /** Lists the commands. The reply's type follows `detail` and `group_by`. */
  commands<const Query extends CatalogQuery = Record<never, never>>(
    query?: Query,
  ): Promise<CatalogReply<Query>>;
  commands(query: Record<string, unknown>): Promise<CatalogReply<CatalogQuery>>;
  commands(query: object = {}): Promise<unknown> {
    return this.#read({ op: "commands", query });
  }

  /** Rejects with `unknown_job` if this page has no such job, or has forgotten it. */
  job(id: string, options?: ReadOptions): Promise<Job> {
    return this.#read({ ...options, op: "job", id });
  }

  /** A job that has already ended keeps its outcome. */
  cancelJob(id: string, options?: ReadOptions): Promise<Job> {
    return this.#read({ ...options, op: "cancelJob", id });
  }

  /** What the running command last reported. It answers even when the game hangs. */
  progress(options?: ReadOptions): Promise<ProgressReply> {
    return this.#read({ ...options, op: "progress" });
  }

  /** Resolves once the wait is armed, so nothing that is done after it can be missed. */
  async arm(condition: Condition, options: WaitOptions = {}): Promise<WaitHandle> {
    const armed = await this.call("wait_for", { ...inSeconds(options), condition, async: true });
    return new WaitHandle(this, armed, this.#transport);
  }

  /** Rejects with a `WaitError` unless the condition is met. Other commands run meanwhile. */
  async waitFor(condition: Condition, options: WaitOptions = {}): Promise<WaitResult> {
    const armed = await this.call("wait_for", { ...inSeconds(options), condition, async: true });
    return new WaitHandle(this, armed).result();
  }

  async #read<Reply>(call: BusCall): Promise<Reply> {
    return unwrap(await this.#transport.send(call)) as Reply;
  }
}
