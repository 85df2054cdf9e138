const POINTS_PER_GEM = 10;

export class Stats {
  readonly counters = new Map<string, number>([
    ["score", 0],
    ["moves", 0],
  ]);

  get score(): number {
    return this.counters.get("score") ?? 0;
  }

  getMoves(): number {
    return this.counters.get("moves") ?? 0;
  }

  recordMove(gemsCleared: number): void {
    this.counters.set("score", this.score + gemsCleared * POINTS_PER_GEM);
    this.counters.set("moves", this.getMoves() + 1);
  }
}
