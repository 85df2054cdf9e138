import { asKeys } from "../common/target-keys.ts";
import { CommandError } from "../protocol/command-error.ts";
import type { Capture } from "../protocol/commands/capture.ts";
import type { Commands } from "../protocol/commands/index.ts";
import type { PointerResult } from "../protocol/commands/input.ts";
import type { Target } from "../protocol/commands/target.ts";
import type { WaitResult } from "../protocol/commands/wait.ts";
import type { Rect } from "../protocol/image.ts";
import type { Point } from "../protocol/input/actions.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Caller, GameValue, WaitOptions } from "./caller.ts";
import { LocatorQueries } from "./locator-queries.ts";
import { nested, spell, targetJson } from "./locator-target.ts";
import { sourceOf } from "./source-text.ts";
import { inSeconds, type TimeoutOption } from "./timeout.ts";

type PointerParameters = Commands["simulate_pointer"]["parameters"];
type Found = Commands["find_gameobjects"]["result"];

type FindOptions = TimeoutOption & Pick<PointerParameters, "timeout_s">;

export type HoverOptions = FindOptions & Pick<PointerParameters, "force" | "position">;
export type ClickOptions = HoverOptions &
  Pick<PointerParameters, "button" | "pointer_type" | "frames">;
export type DragOptions = ClickOptions & Pick<PointerParameters, "to_position">;
export type LocatorCaptureOptions = Omit<Commands["capture_game_view"]["parameters"], "target">;

export interface LocatorWaitOptions extends WaitOptions {
  /** Default: visible. */
  state?: "visible" | "hidden" | "clickable" | "attached";
  min_alpha?: number;
  for_frames?: number;
}

/** A target, and the commands that take one. It is looked up anew by each of them. */
export class Locator extends LocatorQueries<Locator> {
  readonly client: Caller;
  readonly target: Target;

  constructor(client: Caller, target: Target) {
    super();
    this.client = client;
    this.target = target;
  }

  locator(target: Target): Locator {
    return new Locator(this.client, nested(target, this.target));
  }

  /** One of the matches, in tree order: 0 is the first, -1 the last. */
  nth(index: number): Locator {
    const keys = asKeys(this.target);
    if (keys.nth === undefined) return new Locator(this.client, { ...keys, nth: index });
    if (index === 0 || index === -1) return this;
    throw new RangeError(`${this} is one object already, so it has no nth(${index}).`);
  }

  first(): Locator {
    return this.nth(0);
  }

  last(): Locator {
    return this.nth(-1);
  }

  /** The parent of each match. */
  parent(): Locator {
    return new Locator(this.client, { parentOf: this.target });
  }

  /** Waits until the object is visible, on screen, still and hittable, then clicks it. */
  click(options?: ClickOptions): Promise<PointerResult> {
    return this.#point({ ...options, action: "click" });
  }

  /** A click with a finger. */
  tap(options?: HoverOptions & Pick<PointerParameters, "frames">): Promise<PointerResult> {
    return this.click({ ...options, pointer_type: "touch" });
  }

  hover(options?: HoverOptions): Promise<PointerResult> {
    return this.#point({ ...options, action: "move" });
  }

  /** Waits as `click` does, then drags to another object or to a point on the canvas. */
  drag(to: Locator | Point | Target, options?: DragOptions): Promise<PointerResult> {
    return this.#point({ ...options, action: "drag", to: to instanceof Locator ? to.target : to });
  }

  /** Waits as `click` does, then drags this many pixels to the right and down. */
  dragBy({ x = 0, y = 0 }: Partial<Point>, options?: ClickOptions): Promise<PointerResult> {
    return this.#point({ ...options, action: "drag", dx: x, dy: y });
  }

  /** Rejects with a `WaitError` unless the object comes to be in that state. */
  waitFor({
    state = "visible",
    min_alpha,
    for_frames,
    ...options
  }: LocatorWaitOptions = {}): Promise<WaitResult> {
    return this.client.waitFor({ target: this.target, is: state, min_alpha, for_frames }, options);
  }

  /** Reads a member path, now. Rejects with `ambiguous_target` if several objects match. */
  async value<Value = GameValue>(member: string): Promise<Value> {
    const { value, matchCount } = await this.client.call("get_value", {
      member,
      target: this.target,
    });
    if (matchCount === undefined) return value as Value;
    throw ambiguous(this);
  }

  /** Waits for a match, and gives its box in pointer coordinates. Null if it is hidden or has no size. */
  async boundingBox(options?: FindOptions): Promise<Rect | null> {
    const { objects, total, note } = await this.#findAttached(options);
    if (total > 1) throw ambiguous(this);
    if (!objects[0]) throw new CommandError("not_found", `${note}`);
    return objects[0].box ?? null;
  }

  /**
   * Waits for a match, and calls `run` in the page with the engine's own object. It is sent as its
   * source, so it sees none of the caller's names but `argument`. Its result comes as JSON.
   */
  async evaluate<Result, Argument = undefined, Item = GameValue>(
    run: (object: Item, argument: Argument) => Result,
    argument?: Argument,
    options?: FindOptions,
  ): Promise<Awaited<Result>> {
    const code = `(${run})(target, ${sourceOf(argument)})`;
    await this.#findAttached(options);
    return (await this.client.call("eval", { code, target: this.target })) as Awaited<Result>;
  }

  /** Captures the game, cropped to the object. */
  capture(options?: LocatorCaptureOptions): Promise<Capture> {
    return this.client.call("capture_game_view", { ...options, target: this.target });
  }

  /** How many objects match now. Rejects with `unsupported` if some may be where we cannot read. */
  async count(): Promise<number> {
    const { total, incomplete } = await this.client.call("find_gameobjects", {
      target: this.target,
      limit: 1,
    });
    if (incomplete) throw new CommandError("unsupported", incomplete);
    return total;
  }

  /** Its JSON is its target, without the client. */
  toJSON(): Target {
    return JSON.parse(targetJson(this.target));
  }

  override toString(): string {
    return spell(this.target);
  }

  /** Node would otherwise print the whole client, and with it Playwright's page. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `${this}`;
  }

  /** Time moves only if nothing matches yet. */
  async #findAttached(options: FindOptions = {}): Promise<Found> {
    const { timeout_s = LIMITS.input.timeoutS.default } = inSeconds(options);
    const find = (): Promise<Found> =>
      this.client.call("find_gameobjects", { target: this.target, limit: 1 });
    const found = await find().catch((thrown) => {
      // The match may yet come where it can be read.
      if (thrown.errorCode !== "unsupported") throw thrown;
    });
    if (found?.total) return found;
    await this.waitFor({ state: "attached", timeout_s });
    return find();
  }

  async #point(parameters: PointerParameters & TimeoutOption): Promise<PointerResult> {
    return this.client.call("simulate_pointer", { ...inSeconds(parameters), target: this.target });
  }
}

/** The refusal to read one value from a locator that matches several objects. */
export function ambiguous(locator: Locator): CommandError {
  const message = `${locator} matches several objects. Choose one with first(), last() or nth(), or look inside another locator.`;
  return new CommandError("ambiguous_target", message);
}
