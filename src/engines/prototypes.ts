/** A bundle hides an engine's classes, but they can be found on the prototype chain of its objects. */

/** The objects on the chain that define `member`, the nearest first. */
export function ownersOf(subject: object, member: string): object[] {
  const owners: object[] = [];
  for (let at: object | null = subject; at; at = Object.getPrototypeOf(at))
    if (Object.hasOwn(at, member)) owners.push(at);
  return owners;
}

/** The first class that has `member`, which is the engine's own whatever a game has made of it. */
export function baseOf<Subject extends object>(subject: Subject, member: string): Subject {
  return (ownersOf(subject, member).at(-1) ?? subject) as Subject;
}
