/** They lead from a game's objects to what all objects share. */
const NEVER = new Set(["__proto__", "constructor", "prototype"]);

/** Whether a member path or a `field` may have this name in it. */
export function isReachable(name: string, privateMembers = false): boolean {
  return !NEVER.has(name) && (privateMembers || !name.startsWith("_"));
}

/** Goes on from the name, in a message. */
export function notPublic(name: string): string {
  const advice = NEVER.has(name) ? "" : ". The option privateMembers lets it be reached";
  return `which is not public${advice}`;
}
