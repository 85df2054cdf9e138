/** Each of these notes a state, and returns the function that puts it back. */

/** The named members, of which one that is not set comes back as undefined. A name may go one level deeper, as in `scale.x`. */
export function rememberMembers(object: object, paths: readonly string[]): () => void {
  const saved = paths.map((path) => {
    const [first, second] = path.split(".") as [string, string?];
    const [holder, name] = second ? [Reflect.get(object, first), second] : [object, first];
    return [holder, name, holder[name]];
  });
  return () => {
    for (const [holder, name, value] of saved) Reflect.set(holder, name, value);
  };
}

/** The order of a list. What has been added since goes last. */
export function rememberListOrder<Item>(listOf: () => Item[]): () => void {
  const indexes = new Map(listOf().map((item, index) => [item, index]));
  const indexOf = (item: Item): number => indexes.get(item) ?? indexes.size;
  return () => void listOf().sort((a, b) => indexOf(a) - indexOf(b));
}
