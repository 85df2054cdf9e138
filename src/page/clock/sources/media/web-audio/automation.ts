/** One call that schedules an `AudioParam`. Times are the context's, in seconds. */
export type Change =
  | { kind: "set" | "linear" | "exponential"; time: number; value: number }
  | { kind: "target"; time: number; value: number; timeConstant: number }
  | { kind: "curve"; time: number; values: number[]; duration: number };

/** What a value does from one change to the next. A ramp that follows starts at `time` and `value`. */
interface Stretch {
  time: number;
  value: number;
  at(time: number): number;
  steadyFrom: number;
}

/** An `AudioParam`'s value over time, by the formulas of the Web Audio specification. */
export class Automation {
  #current: Stretch;
  /** The changes that are not yet past, earliest first. */
  #coming: Change[] = [];

  constructor(value: number) {
    this.#current = steady(-Infinity, value);
  }

  add(given: Change, now: number): void {
    const change = { ...given, time: Math.max(given.time, now) };
    this.#forgetBefore(now);
    const { time, steadyFrom } = this.#current;
    const hasNoStart = time === -Infinity || steadyFrom === Infinity;
    if (isRamp(change) && hasNoStart) this.#current = steady(now, this.#current.at(now));
    const before = this.#coming.findLastIndex((other) => other.time <= change.time);
    this.#coming.splice(before + 1, 0, change);
  }

  cancel(from: number, now: number): void {
    this.#forgetBefore(now);
    this.#coming = this.#coming.filter(({ time }) => time < from);
  }

  cancelAndHold(from: number, now: number): void {
    const time = Math.max(from, now);
    const value = this.valueAt(time);
    const cut = this.#coming.find((change) => change.time > time);
    this.#coming = this.#coming.filter((change) => change.time <= time);
    this.add({ kind: cut && isRamp(cut) ? cut.kind : "set", time, value }, now);
  }

  valueAt(time: number): number {
    let stretch = this.#current;
    for (const change of this.#coming) {
      if (change.time > time)
        return isRamp(change) && time > stretch.time
          ? ramp(stretch, change, time)
          : stretch.at(time);
      stretch = follow(stretch, change);
    }
    return stretch.at(time);
  }

  isSteadyFrom(now: number): boolean {
    this.#forgetBefore(now);
    return this.#coming.length === 0 && this.#current.steadyFrom <= now;
  }

  #forgetBefore(now: number): void {
    while (this.#coming[0] && this.#coming[0].time < now)
      this.#current = follow(this.#current, this.#coming.shift() as Change);
  }
}

type Ramp = { kind: "linear" | "exponential"; time: number; value: number };

function isRamp(change: Change): change is Ramp {
  return change.kind === "linear" || change.kind === "exponential";
}

function steady(time: number, value: number): Stretch {
  return { time, value, at: () => value, steadyFrom: time };
}

function ramp(from: Stretch, to: Ramp, time: number): number {
  const done = (time - from.time) / (to.time - from.time);
  if (to.kind === "linear") return from.value + (to.value - from.value) * done;
  return from.value * to.value > 0 ? from.value * (to.value / from.value) ** done : from.value;
}

function follow(last: Stretch, change: Change): Stretch {
  const start = change.time;
  if (change.kind === "curve") {
    const { values, duration } = change;
    const lastIndex = values.length - 1;
    const at = (time: number): number => {
      const place = Math.min((time - start) / duration, 1) * lastIndex;
      const [from = 0, to = from] = values.slice(Math.floor(place), Math.floor(place) + 2);
      return from + (to - from) * (place % 1);
    };
    return { ...steady(start + duration, at(Infinity)), at };
  }
  if (change.kind !== "target" || change.timeConstant === 0) return steady(start, change.value);
  const value = last.at(start);
  const at = (time: number): number =>
    change.value + (value - change.value) * Math.exp((start - time) / change.timeConstant);
  return { time: start, value, at, steadyFrom: Infinity };
}
