/**
 * For repeated work that must take only a small share of the time. The result takes what a turn has
 * cost, and gives the rest before the next. It goes by the quicker of the last two turns, or one hiccup
 * of the machine would put the work off for minutes.
 */
export function backoff(factor: number): (costMs: number) => number {
  let lastMs = 0;
  return (costMs) => {
    const restMs = Math.min(lastMs, costMs) * factor;
    lastMs = costMs;
    return restMs;
  };
}
