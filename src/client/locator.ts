import { asKeys } from "../common/target-keys.ts";
import { CommandError } from "../protocol/command-error.ts";
import type { Capture } from "../protocol/commands/capture.ts";
import type { Commands } from "../protocol/commands/index.ts";
import type { PointerResult } from "../protocol/commands/input.ts";
import type { Target } from "../protocol/commands/target.ts";
import type { WaitOptions, WaitResult } from "../protocol/commands/wait.ts";
import type { Point } from "../protocol/input/actions.ts";
import type { Caller } from "./caller.ts";
import { LocatorQueries } from "./locator-queries.ts";
import { nested, spell } from "./locator-target.ts";

type PointerParameters = Commands["simulate_pointer"]["parameters"];

export type HoverOptions = Pick<PointerParameters, "timeout_s" | "force">;
export type ClickOptions = HoverOptions &
  Pick<PointerParameters, "button" | "pointer_type" | "frames">;
export type LocatorCaptureOptions = Omit<Commands["capture_game_view"]["parameters"], "target">;

export interface LocatorWaitOptions extends WaitOptions {
  /** Default: visible. */
  state?: "visible" | "hidden" | "clickable";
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

  /** Waits until the object is visible, on screen, still and hittable, then clicks it. */
  click(options?: ClickOptions): Promise<PointerResult> {
    return this.#point({ ...options, action: "click" });
  }

  hover(options?: HoverOptions): Promise<PointerResult> {
    return this.#point({ ...options, action: "move" });
  }

  /** Waits as `click` does, then drags to another object or to a point on the canvas. */
  drag(to: Locator | Point | Target, options?: ClickOptions): Promise<PointerResult> {
    return this.#point({ ...options, action: "drag", to: to instanceof Locator ? to.target : to });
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
  async value(member: string): Promise<unknown> {
    const { value, matchCount } = await this.client.call("get_value", {
      member,
      target: this.target,
    });
    if (matchCount === undefined) return value;
    throw ambiguous(this);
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
    return this.target;
  }

  override toString(): string {
    return spell(this.target);
  }

  /** Node would otherwise print the whole client, and with it Playwright's page. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `${this}`;
  }

  #point(parameters: PointerParameters): Promise<PointerResult> {
    return this.client.call("simulate_pointer", { ...parameters, target: this.target });
  }
}

/** The refusal to read one value from a locator that matches several objects. */
export function ambiguous(locator: Locator): CommandError {
  const message = `${locator} matches several objects. Choose one with first(), last() or nth(), or look inside another locator.`;
  return new CommandError("ambiguous_target", message);
}
