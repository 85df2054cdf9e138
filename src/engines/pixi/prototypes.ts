import type { Container } from "pixi.js";
import { onAssign } from "../../page/platform/prototype-hooks.ts";
import type { EngineHost } from "../../page/scene/adapter.ts";

/** The object on the node's prototype chain that defines `member`, which the node must have. */
export function ownerOf(node: object, member: string): object {
  let owner = node;
  while (!Object.hasOwn(owner, member)) owner = Object.getPrototypeOf(owner);
  return owner;
}

/**
 * Tells of objects that are first given a property. Once `accepts` has recognised one, its base class
 * takes over from the host's hook, so that a game that restarts Pixi is still followed.
 */
export function onInstances<Subject extends object>(
  host: EngineHost<Container>,
  name: string,
  accepts: (subject: Subject) => boolean,
): void {
  host.onAssign<Subject>(name, (subject) => {
    if (!accepts(subject)) return;
    let base: object = subject;
    while (Object.getPrototypeOf(base) !== Object.prototype) base = Object.getPrototypeOf(base);
    if (base !== subject) onAssign(base, name, host.guard(accepts));
  });
}
