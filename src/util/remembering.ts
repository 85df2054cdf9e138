/** Enough for the names of a large scene. A score that counts up would otherwise fill memory. */
const MOST_REMEMBERED = 20_000;

/** A costly test of a text, which runs once for each text. */
export function remembering(
  test: (text: string) => boolean,
): (text: string | undefined) => boolean {
  const verdicts = new Map<string, boolean>();
  return (text) => {
    if (text === undefined) return false;
    const known = verdicts.get(text);
    if (known !== undefined) return known;
    if (verdicts.size === MOST_REMEMBERED) verdicts.clear();
    const verdict = test(text);
    verdicts.set(text, verdict);
    return verdict;
  };
}
