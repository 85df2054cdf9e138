import * as bouts from "./bouts.ts";
import type { Dice, Weighted } from "./dice.ts";
import type { Keys } from "./keys.ts";
import { type Effect, Navigator } from "./navigator.ts";
import type { Routes } from "./routes.ts";
import { type Button, controlsOf, type View, withoutNumbers } from "./screen.ts";
import type { Input, Script } from "./script.ts";

/** Where the game is, as the player sees it. */
export interface Situation {
  view: View;
  /** Things move or count by themselves, as they do in play and not in most menus. */
  isLive: boolean;
  isReloaded: boolean;
}

export interface Choice {
  /** What was chosen and where, by which its outcome is remembered. */
  id: string;
  script: Script;
}

type Option = [name: string, weight: number, make: () => Script];
type Named = { id: string; name: string; make: () => Script };

interface History {
  tries: number;
  /** How often it led to something new, to another screen, and to the end of the run. */
  finds: number;
  exits: number;
  deadEnds: number;
}

const UNTRIED: History = { tries: 0, finds: 0, exits: 0, deadEnds: 0 };
/** Frames in which most fades end. */
const SETTLING = 45;
const FIRST_LOOK = 90;
const LONG_HOLD = 1900;

/** Chooses what to do next. On each screen it favours what it has not tried, and what has paid. */
export class Player {
  readonly #dice: Dice;
  readonly #keys: Keys;
  readonly #history = new Map<string, History>();
  readonly #pressed = new Set<string>();
  /** Each screen's controls, by the names under which they are pressed once and twice. */
  readonly #controls = new Map<string, string[]>();
  readonly #navigator: Navigator;

  constructor(dice: Dice, keys: Keys, routes: Routes) {
    this.#dice = dice;
    this.#keys = keys;
    this.#navigator = new Navigator(dice, routes);
  }

  next(situation: Situation): Choice {
    const { id: screen, texts } = situation.view;
    this.#keys.readTexts(texts);
    const isUnknown = !this.#controls.has(screen);
    const names = controlsOf(situation.view).map(nameOf);
    this.#controls.set(screen, [...names, ...names.map((name) => `double ${name}`)]);
    const step = this.#navigator.next(screen, (other) =>
      (this.#controls.get(other) ?? []).some((name) => !this.#pressed.has(name)),
    );
    if (step) return { id: "", script: step };
    // A first look shows whether things move by themselves.
    if (isUnknown) return { id: "", script: bouts.bout([], FIRST_LOOK) };
    const weigh = (options: Option[], isMixed: boolean): Weighted<Named> =>
      options.map(([name, weight, make]) => {
        const id = idOf(situation, name);
        const { tries, finds, deadEnds } = this.#history.get(id) ?? UNTRIED;
        const promise = isMixed ? 0.5 + finds / (1 + tries) : (1 + finds) / (1 + tries) ** 0.8;
        // A failure that ends the run is known after the first time, and only costs time after that.
        return [{ id, name, make }, (weight * promise) / (1 + deadEnds * (isMixed ? 2 : 50))];
      });
    const options = [
      ...weigh(this.#plainOptions(situation), false),
      ...weigh(this.#mixedOptions(situation), true),
    ];
    const { id, name, make } = this.#dice.weighted(options);
    this.#pressed.add(name);
    return { id, script: make() };
  }

  /** Ten seconds of play with the keys that do not lead away from this screen. */
  playOn(situation: Situation): Script {
    const inputs = this.#someKeys(this.#stayingKeys(situation), 3);
    return bouts.bout(bouts.steer(this.#dice, inputs, 600), 1);
  }

  learn(
    { id, script }: Choice,
    outcome: { from: string; to: string; isNew: boolean; isDeadEnd: boolean; effect: Effect },
  ): void {
    const left = outcome.from !== outcome.to;
    this.#navigator.learn(
      outcome.from,
      outcome.isDeadEnd ? outcome.from : outcome.to,
      script,
      outcome.effect,
    );
    const { tries, finds, exits, deadEnds } = this.#history.get(id) ?? UNTRIED;
    this.#history.set(id, {
      tries: tries + 1,
      deadEnds: deadEnds + Number(outcome.isDeadEnd),
      finds: finds + Number(outcome.isNew),
      exits: exits + Number(left),
    });
    const [only, other] = script.acts;
    if (only?.type === "key" && !other && outcome.isNew && left) this.#keys.favour(only.key, 0.5);
  }

  /** Each does one thing, and so has less to show each time. */
  #plainOptions(situation: Situation): Option[] {
    const dice = this.#dice;
    const { view } = situation;
    const controls = controlsOf(view).length;
    const keen = keennessOf(situation);
    const ways = (name: string, input: () => Input, [tap = 0, mash = 0, hold = 0]): Option[] => {
      // What a first press leads to must not be put down to the next.
      const pause = this.#history.has(idOf(situation, name)) ? undefined : SETTLING;
      return [
        [name, tap, () => bouts.tap(dice, input(), pause)],
        [`mash ${name}`, mash, () => this.#mash([input()], 40)],
        [`hold ${name}`, hold, () => bouts.hold(dice, [input()])],
      ];
    };
    const drags = (button: Button): Script => {
      const most = this.#history.has(idOf(situation, `drag ${nameOf(button)}`)) ? 6 : 1;
      return bouts.several(dice, most, () => bouts.drag(dice, view, button));
    };
    const pad = (): Input[] =>
      [0, 9, dice.between(0, 15)].map((button) => ({ type: "pad", button }));
    return [
      ...view.buttons.flatMap((button): Option[] => {
        const name = nameOf(button);
        const guess = controls > 0 ? 0.03 : 0.4;
        const share =
          (button.isGuess ? guess : 1) *
          Math.sqrt(button.points.length / Math.max(1, controls / 6));
        const tap = this.#pressed.has(name) ? 5 : 40;
        const press = (): Input => bouts.pressOn(dice, button);
        // A control that a press does not take anywhere may be meant for more than that.
        const more = share * (this.#leaves(situation, name) === false ? 3 : 0.5);
        // Once it is known what a press does, each control gets two as quickly as can be.
        const isDue =
          !button.isGuess && this.#pressed.has(name) && !this.#pressed.has(`double ${name}`);
        return [
          ...ways(name, press, [tap * share, 2 * more, 0.1 * more]),
          isDue
            ? [`double ${name}`, 30 * share, () => bouts.double(dice, press(), 2)]
            : [`doubles ${name}`, 1.5 * share, () => bouts.double(dice, press())],
          [`drag ${name}`, 2 * more, () => drags(button)],
        ];
      }),
      ...this.#keys.weighted.flatMap(([key, weight]) => {
        const keenly = weight * keen;
        const options = ways(key, () => keyOf(key), [keenly, 0.2 * keenly ** 2, 0.3 * keenly ** 2]);
        // In play, each key that the game seems to use gets one very long hold early on.
        const name = `long ${key}`;
        if (situation.isLive && weight >= 1 && !this.#pressed.has(name))
          options.push([name, 2 * weight, () => bouts.hold(dice, [keyOf(key)], LONG_HOLD)]);
        return options;
      }),
      ["wait", 1.5 * keen, () => bouts.bout([], dice.spread(20, 600))],
      ["pad", 0.15, () => this.#mash(pad(), 8)],
      ["leave", 0.7, () => bouts.leave(dice, keyOf(dice.weighted(this.#keys.weighted)))],
      ["resize", 0.25, () => bouts.resize(dice)],
    ];
  }

  /** Each is another mix every time, so it stays worth trying. */
  #mixedOptions(situation: Situation): Option[] {
    const dice = this.#dice;
    const { view } = situation;
    const controls = controlsOf(view).length;
    const keen = keennessOf(situation);
    const keys = this.#keys.weighted;
    const press = (): Input => this.#press(situation);
    const some = (most: number): Input[] => {
      const chosen = this.#someKeys(dice.chance(0.5) ? this.#stayingKeys(situation) : keys, most);
      return dice.chance(keen < 1 ? 0.6 : 0.25) ? [...chosen.slice(1), press()] : chosen;
    };
    const steer = (inputs: Input[], most: number, slowest?: number): Script =>
      bouts.bout(bouts.steer(dice, inputs, dice.spread(60, most), slowest), 1);
    const interrupt = (): Script => {
      const other = dice.chance(0.3) ? "Escape" : dice.weighted(keys);
      const first = dice.chance(0.5) ? bouts.drag(dice, view) : bouts.tap(dice, press());
      const second = dice.chance(0.2)
        ? bouts.leave(dice, keyOf(other))
        : bouts.tap(dice, dice.chance(0.6) ? keyOf(other) : press());
      return bouts.interrupt(dice, first, second);
    };
    return [
      ["steer", 8 * keen ** 3, () => steer(some(4), 500)],
      // Dense input is slow to shrink, but it alone often meets a window of a few frames.
      ["frenzy", 14 * keen ** 3, () => steer(some(20), 300, dice.pick([6, 16, 30]))],
      ["mash", 1.5 * keen, () => this.#mash(some(3), 60)],
      ["hold", 0.3 * keen ** 2, () => bouts.hold(dice, some(3))],
      ["presses", Math.min(4, controls / 1.5), () => this.#mash([press(), press(), press()], 24)],
      ["poke", controls > 0 ? 0.4 : 1.5, () => bouts.poke(dice, view)],
      [
        "drag",
        0.4 + Math.min(2, controls / 4),
        () => bouts.several(dice, 6, () => bouts.drag(dice, view)),
      ],
      ["interrupt", 0.4 + Math.min(2, controls / 4), () => bouts.several(dice, 6, interrupt)],
    ];
  }

  #mash(inputs: Input[], most: number): Script {
    const dice = this.#dice;
    return bouts.bout(bouts.mash(dice, inputs, dice.spread(2, most)), dice.spread(1, 30));
  }

  /** Mostly on something that does not lead away from this screen. */
  #press(situation: Situation): Input {
    const dice = this.#dice;
    const { view } = situation;
    const controls = controlsOf(view);
    const buttons = controls.length > 0 ? controls : view.buttons;
    if (buttons.length === 0 || dice.chance(controls.length > 0 ? 0.1 : 0.7))
      return { type: "press", ...bouts.anyPoint(dice, view) };
    const weightOf = (button: Button): number =>
      this.#leaves(situation, nameOf(button)) ? 0.15 : button.points.length;
    return bouts.pressOn(dice, dice.weighted(buttons.map((each) => [each, weightOf(each)])));
  }

  /** Few keys at a time get further than all at once, where left undoes right. */
  #someKeys(keys: Weighted<string>, most: number): Input[] {
    const drawn = Array.from({ length: this.#dice.between(1, most) }, () =>
      this.#dice.weighted(keys),
    );
    return [...new Set(drawn)].map(keyOf);
  }

  #stayingKeys(situation: Situation): Weighted<string> {
    return this.#keys.weighted.map(([key, weight]) => {
      const leaves = this.#leaves(situation, key) ?? /^(Escape|Key[PQR])$/.test(key);
      return [key, leaves ? weight / 50 : weight];
    });
  }

  /** Whether an option usually leads to another screen. Undefined until it has been tried. */
  #leaves(situation: Situation, option: string): boolean | undefined {
    const history = this.#history.get(idOf(situation, option));
    return history && history.exits / history.tries > 0.5;
  }
}

function keyOf(key: string): Input {
  return { type: "key", key };
}

/** Keys count for less in a menu. */
function keennessOf({ view, isLive }: Situation): number {
  return !isLive && controlsOf(view).length > 0 ? 0.3 : 1;
}

/** After a reload a screen that looks the same may do something else. */
function idOf({ view, isReloaded }: Situation, option: string): string {
  return `${isReloaded} ${view.id} ${option}`;
}

/** Tells apart buttons of one name, such as each row's "Buy". */
function nameOf({ name, points }: Button): string {
  const cells = points.map(({ x, y }) => `${Math.round(x / 40)},${Math.round(y / 40)}`);
  return `press ${withoutNumbers(name)} ${cells.length === 1 ? cells : ""}`;
}
