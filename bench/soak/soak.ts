import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import { ACTIVITIES } from "./activities.ts";
import { type Fault, faultsOn } from "./faults.ts";
import type { ClockName } from "./game.ts";
import { Lane } from "./lane.ts";
import { type Memory, measureMemory } from "./memory.ts";
import { DOORS, Rig } from "./rig.ts";
import { Tally } from "./tally.ts";
import { checkPast } from "./verdicts.ts";

export interface SoakOptions {
  /** It fixes what each lane sends and the order of the faults. How they interleave is up to the machine. */
  seed: number;
  clock: ClockName;
  commands: number;
  /** How many times each fault strikes. */
  rounds: number;
}

const LANES_PER_DOOR = 2;
/** Longer than any call's own timeout. */
const PATIENCE_MS = 90_000;
/** Of the commands, the share that meets faults. The rest run with no reload, to measure memory. */
const STORM_SHARE = 0.5;
/** Memory is measured after each of these, which takes about a second. */
const CALM_STRETCHES_PER_ROUND = 2;
/** The page's heap rises by about 3 MiB now and then, and falls back. A leak only grows in these. */
const FURTHER_STRETCHES = 5;
const MOST_GROWTH: Memory = { page: 2 ** 21, worker: 2 ** 20, node: 2 ** 21, buffers: 2 };

export async function soak(browser: Browser, { seed, clock, commands, rounds }: SoakOptions) {
  const tally = new Tally();
  const rig = new Rig(browser, clock, (problem) => tally.complain(problem));
  const lanes = DOORS.flatMap((door) => Array(LANES_PER_DOOR).fill(door)).map(
    (door, id) => new Lane(id, door, rig, tally, seeded(seed * 100 + id)),
  );
  const random = seeded(seed * 100 + lanes.length);
  const memory: Memory[] = [];
  const warned = (warning: Error) => tally.complain(`Node warned: ${warning.message}`);
  let striking: Fault | undefined;

  async function keepBusy(lane: Lane, isDone: () => boolean) {
    while (!isDone() && !tally.hopeless) {
      lane.faults.clear();
      if (striking) lane.faults.add(striking);
      const activity = lane.pick(ACTIVITIES);
      await withinPatience(activity(lane), `${activity.name} through ${lane.door}`);
      // Calls to a dead page fail at once, and would use up the count.
      if (lane.faults.size > 0) await sleep(200);
    }
  }

  /** Runs every lane until `sent` commands have gone and `meanwhile` is over. */
  async function stretch(sent: number, meanwhile = async () => {}) {
    let over = false;
    const isDone = () => over && tally.sent >= sent;
    const during = meanwhile().finally(() => {
      over = true;
    });
    await Promise.all([during, ...lanes.map((lane) => keepBusy(lane, isDone))]);
  }

  async function strike(fault: Fault) {
    await sleep(100 + random() * 300);
    striking = fault;
    for (const lane of lanes) lane.faults.add(fault);
    await withinPatience(fault.strike(rig, random()), `Recovery from a ${fault.name}`);
    // The fault may have come between a lane's pause and its play.
    await rig.game.call("editor_play");
    striking = undefined;
    tally.count("faults", fault.name);
  }

  try {
    process.on("warning", warned);
    await rig.start();
    const faults = Array.from({ length: rounds }, () => faultsOn(clock))
      .flat()
      .map((fault) => ({ fault, place: random() }))
      .sort((a, b) => a.place - b.place);
    for (const [index, { fault }] of faults.entries()) {
      await stretch((commands * STORM_SHARE * (index + 1)) / faults.length, () => strike(fault));
    }
    // html2canvas takes 3.5 MiB at its first use on a page, which is no growth.
    await rig.game.call("capture_game_view", { source: "screen", via: "html2canvas" });
    const calmFrom = tally.sent;
    const stretches = rounds * CALM_STRETCHES_PER_ROUND;
    const excesses = () =>
      Object.entries(MOST_GROWTH).flatMap(([place, most]) => {
        const growth = memory.at(-1)[place] - memory[0][place];
        return growth > most ? [`Memory is not flat: ${place} grew by ${growth}.`] : [];
      });
    for (let index = 1; index <= stretches + FURTHER_STRETCHES; index++) {
      await stretch(calmFrom + (commands * (1 - STORM_SHARE) * index) / stretches);
      memory.push(await measureMemory(rig));
      if (index >= stretches && excesses().length === 0) break;
    }
    for (const excess of excesses()) tally.complain(excess);
    if (clock !== "realtime") await checkPast(lanes[0]);
  } catch (thrown) {
    tally.complain(`The soak could not go on: ${thrown.stack}`);
    tally.hopeless = true;
  } finally {
    process.off("warning", warned);
    await rig.close();
  }
  return { sent: tally.sent, counts: tally.counts, memory, problems: tally.problems };
}

async function withinPatience(work: Promise<unknown>, what: string) {
  let timer: NodeJS.Timeout | undefined;
  const tooLong = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`${what} got no answer.`)), PATIENCE_MS);
  });
  await Promise.race([work, tooLong]).finally(() => clearTimeout(timer));
}

/** Numbers from 0 up to 1, by a linear congruential generator. */
function seeded(seed: number) {
  let state = Math.imul(seed, 0x9e3779b9);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
