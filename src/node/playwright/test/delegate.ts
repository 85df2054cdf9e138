import type { ExpectMatcherState, MatcherReturnType } from "@playwright/test";
import type { Runner } from "./runner.ts";

/** Runs one of Playwright's own matchers, and gives its outcome as a custom matcher must. */
export async function delegate(
  { expect }: Runner,
  { isNot, timeout }: ExpectMatcherState,
  name: string,
  subject: unknown,
  parameters: readonly unknown[],
): Promise<MatcherReturnType> {
  const matchers = expect.configure({ timeout })(subject);
  try {
    await Reflect.get(isNot ? matchers.not : matchers, name)(...parameters);
    return { name, pass: !isNot, message: () => "" };
  } catch (thrown) {
    if (!(thrown instanceof Error && "matcherResult" in thrown)) throw thrown;
    return { name, pass: isNot, message: () => thrown.message };
  }
}
