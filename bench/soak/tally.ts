const KEPT_PROBLEMS = 20;

/** What a soak has seen. */
export class Tally {
  sent = 0;
  readonly counts: Record<string, Record<string, number>> = {};
  readonly problems: string[] = [];
  /** Set when going on would show nothing more. */
  hopeless = false;

  count(group: string, name: string) {
    this.counts[group] ??= {};
    this.counts[group][name] = (this.counts[group][name] ?? 0) + 1;
  }

  complain(problem: string) {
    this.hopeless ||= this.problems.push(problem) >= KEPT_PROBLEMS;
  }
}
