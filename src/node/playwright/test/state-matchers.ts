import type { ExpectMatcherState, MatcherReturnType } from "@playwright/test";
import { z } from "zod";
import { Client } from "../../../client/client.ts";
import { ambiguous, Locator } from "../../../client/locator.ts";
import { WaitError } from "../../../client/wait-handle.ts";
import { parseParameters } from "../../../common/parameters.ts";
import type { Condition, Operand } from "../../../protocol/commands/condition.ts";
import { quote } from "../../../util/text.ts";
import { delegate } from "./delegate.ts";
import type { Runner } from "./runner.ts";

export interface RetryOptions {
  /** Milliseconds, of game time on the stepped clock. Default: Playwright's `expect` timeout. */
  timeout?: number;
}

/** Playwright's other options, such as `visible: false`, would change the meaning if ignored. */
const retryOptions = z.strictObject({ timeout: z.number().min(0).optional() });

type Matcher<Subject, Parameters extends unknown[] = []> = (
  this: ExpectMatcherState,
  subject: Subject,
  ...parameters: [...Parameters, options?: RetryOptions]
) => Promise<MatcherReturnType>;

/** Each is a wait in the page, so it sees every frame and moves the stepped clock. */
export interface StateMatchers {
  toBeVisible: Matcher<Locator>;
  toBeHidden: Matcher<Locator>;
  toBeClickable: Matcher<Locator>;
  toHaveCount: Matcher<Locator, [count: number]>;
  toHaveText: Matcher<Locator, [text: string | RegExp]>;
  toHaveValue: Matcher<Locator | Client, [member: string, value: Operand | RegExp]>;
  /** With `since`, only a sound of a later frame counts. */
  toHavePlayed(
    this: ExpectMatcherState,
    game: Client,
    name: string,
    options?: RetryOptions & { since?: number },
  ): Promise<MatcherReturnType>;
  toMeet: Matcher<Client, [condition: Condition]>;
}

const TAKE_A_GAME = new Set(["toHaveValue", "toHavePlayed", "toMeet"]);
const PLAYWRIGHTS_OWN = new Set([
  "toBeVisible",
  "toBeHidden",
  "toHaveCount",
  "toHaveText",
  "toHaveValue",
]);

export function stateMatchers(runner: Runner): StateMatchers {
  /** `count` is how many parameters come before the options. */
  function matcher<Subject, Parameters extends unknown[]>(
    name: keyof StateMatchers,
    count: number,
    conditionOf: (subject: Subject, ...parameters: Parameters) => Condition,
  ): Matcher<Subject, Parameters> {
    return async function (subject, ...parameters) {
      const client = subject instanceof Locator ? subject.client : subject;
      if (!(client instanceof Client)) {
        if (PLAYWRIGHTS_OWN.has(name)) return delegate(runner, this, name, subject, parameters);
        throw new Error(
          `${name} takes a sameframe game or locator, and got ${quote(`${subject}`)}.`,
        );
      }
      if (subject instanceof Client && !TAKE_A_GAME.has(name))
        throw new Error(
          `${name} takes a locator, such as game.getByText("Play"), and got the game.`,
        );
      const wanted = conditionOf(subject, ...(parameters.slice(0, count) as Parameters));
      const { timeout = this.timeout } = parseParameters(
        name,
        retryOptions,
        parameters[count] ?? {},
      );
      try {
        const condition = this.isNot ? { not: wanted } : wanted;
        const { matchCount } = await client.waitFor(condition, {
          timeout,
          tolerate_missing: true,
        });
        if (subject instanceof Locator && "member" in wanted && matchCount)
          throw ambiguous(subject);
        return { name, pass: !this.isNot, message: () => "" };
      } catch (thrown) {
        if (!(thrown instanceof WaitError) || thrown.result.errorCode) throw thrown;
        const hint = this.utils.matcherHint(
          name,
          subject instanceof Locator ? `${subject}` : "game",
          "",
          { isNot: this.isNot },
        );
        return { name, pass: this.isNot, message: () => `${hint} failed\n\n${thrown.message}` };
      }
    };
  }

  return {
    toBeVisible: matcher("toBeVisible", 0, ({ target }: Locator) => ({ target, is: "visible" })),
    toBeHidden: matcher("toBeHidden", 0, ({ target }: Locator) => ({ target, is: "hidden" })),
    toBeClickable: matcher("toBeClickable", 0, ({ target }: Locator) => ({
      target,
      is: "clickable",
    })),
    toHaveCount: matcher("toHaveCount", 1, ({ target }: Locator, count: number) => ({
      target,
      count,
    })),
    toHaveText: matcher("toHaveText", 1, (locator: Locator, text: string | RegExp) =>
      memberIs(locator, "text", text),
    ),
    toHaveValue: matcher("toHaveValue", 2, memberIs),
    toHavePlayed(game, sound, { since, ...options } = {}) {
      const played = matcher("toHavePlayed", 0, () => ({ sound, since }));
      return played.call(this, game, options);
    },
    toMeet: matcher("toMeet", 1, (_: Client, condition: Condition) => condition),
  };
}

function memberIs(subject: Locator | Client, member: string, value: Operand | RegExp): Condition {
  // It would be sent as null, from which nearly everything differs, so `.not` would always pass.
  if (value === undefined) {
    throw new Error(
      `The value expected of ${quote(member)} is undefined. To expect none, give null.`,
    );
  }
  const owner = subject instanceof Locator ? { target: subject.target } : {};
  return { ...owner, member, op: value instanceof RegExp ? "matches" : "equals", value };
}
