const STARTS_WITH_A_CALL = /^.*@.*:\d+:\d+(\n|$)/;

/** A stack that starts with the error's name and message. Firefox's has the calls alone. */
export function headedStack(heading: string, stack: string | undefined): string {
  if (!stack) return heading;
  return STARTS_WITH_A_CALL.test(stack) ? `${heading}\n${stack.trimEnd()}` : stack;
}

/** The lines of a V8 stack that name calls, without the error's message. */
export function callsIn(stack: string | undefined): string[] {
  return stack?.match(/^ +at .*/gm) ?? [];
}
