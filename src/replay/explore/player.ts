import * as bouts from "./bouts.ts";
import type { Dice, Weighted } from "./dice.ts";
import type { Keys } from "./keys.ts";
import { Navigator } from "./navigator.ts";
import { type Button, type View, withoutNumbers } from "./screen.ts";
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

interface History {
  tries: number;
  /** How often it led to something new, and to another screen. */
  finds: number;
  exits: number;
}

const UNTRIED: History = { tries: 0, finds: 0, exits: 0 };
/** A failure that ends the run is known after the first time, and only costs time after that. */
const TRIES_FOR_A_DEAD_END = 200;

/** Chooses what to do next. On each screen it favours what it has not tried, and what has paid. */
export class Player {
  readonly #dice: Dice;
  readonly #keys: Keys;
  readonly #history = new Map<string, History>();
  readonly #pressed = new Set<string>();
  /** Each screen's controls, by the names under which they are pressed. */
  readonly #controls = new Map<string, string[]>();
  readonly #navigator: Navigator;

  constructor(dice: Dice, keys: Keys) {
    this.#dice = dice;
    this.#keys = keys;
    this.#navigator = new Navigator(dice);
  }

  next(situation: Situation): Choice {
    const { id: screen, texts, buttons } = situation.view;
    this.#keys.readTexts(texts);
    this.#controls.set(screen, buttons.filter(({ isGuess }) => !isGuess).map(nameOf));
    const step = this.#navigator.next(screen, situation.isLive, (other) =>
      (this.#controls.get(other) ?? []).some((name) => !this.#pressed.has(name)),
    );
    if (step) return { id: "", script: step };
    const options = this.#options(situation).map(([name, weight, make]) => {
      const id = idOf(situation, name);
      const { tries, finds } = this.#history.get(id) ?? UNTRIED;
      return [{ id, name, make }, (weight * (1 + finds)) / (1 + tries) ** 0.8] as const;
    });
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
    outcome: { from: string; to: string; isNew: boolean; isDeadEnd: boolean },
  ): void {
    const left = outcome.from !== outcome.to;
    this.#navigator.learn(outcome.from, outcome.isDeadEnd ? outcome.from : outcome.to, script);
    const { tries, finds, exits } = this.#history.get(id) ?? UNTRIED;
    this.#history.set(id, {
      tries: tries + (outcome.isDeadEnd ? TRIES_FOR_A_DEAD_END : 1),
      finds: finds + Number(outcome.isNew),
      exits: exits + Number(left),
    });
    const [only, other] = script.acts;
    if (only?.type === "key" && !other && outcome.isNew && left) this.#keys.favour(only.key, 0.5);
  }

  #options(situation: Situation): Option[] {
    const dice = this.#dice;
    const { view, isLive } = situation;
    const controls = view.buttons.filter(({ isGuess }) => !isGuess);
    const isMenu = controls.length > 0 && !isLive;
    const keys = this.#keys.weighted;
    const some = (most: number): Input[] => {
      const chosen = this.#someKeys(dice.chance(0.6) ? this.#stayingKeys(situation) : keys, most);
      return dice.chance(isMenu ? 0.6 : 0.25) ? [...chosen.slice(1), this.#press(view)] : chosen;
    };
    const pressKey = (key: string): Input => ({ type: "key", key });
    const keen = isMenu ? 0.3 : 1;
    return [
      ...view.buttons.flatMap((button) => this.#buttonOptions(button, controls.length)),
      ...keys.flatMap(([key, weight]): Option[] => [
        [key, weight * keen, () => bouts.tap(dice, pressKey(key))],
        [`hold ${key}`, weight ** 2 * keen ** 2 * 0.2, () => bouts.hold(dice, [pressKey(key)])],
        [`mash ${key}`, weight * keen ** 2 * 0.25, () => this.#mash([pressKey(key)], 120)],
      ]),
      [
        "steer",
        10 * keen ** 2,
        () => bouts.bout(bouts.steer(dice, some(4), dice.spread(40, 500)), 1),
      ],
      // Dense input is slow to shrink, but it alone often meets a window of a few frames.
      [
        "frenzy",
        7 * keen ** 2,
        () => bouts.bout(bouts.steer(dice, some(12), dice.spread(60, 300), 16), 1),
      ],
      ["mash", 4 * keen, () => this.#mash(some(3), 60)],
      ["hold", 0.5 * keen, () => bouts.hold(dice, some(3))],
      [
        "mash buttons",
        controls.length > 1 ? 2 : 0,
        () => this.#mash([this.#press(view), this.#press(view)], 12),
      ],
      ["poke", controls.length > 0 ? 1 : 3, () => bouts.poke(dice, view)],
      ["drag", 1.5, () => bouts.drag(dice, view)],
      ["wait", 1.5 * keen, () => bouts.bout([], dice.spread(20, 600))],
      [
        "pad",
        0.15,
        () =>
          this.#mash(
            [0, 9, dice.between(0, 15)].map((button) => ({ type: "pad", button })),
            8,
          ),
      ],
      ["leave", 0.7, () => bouts.leave(dice, pressKey(dice.weighted(keys)))],
      ["resize", 0.25, () => bouts.resize(dice)],
    ];
  }

  #buttonOptions(button: Button, controls: number): Option[] {
    const dice = this.#dice;
    const name = nameOf(button);
    const guess = controls > 0 ? 0.03 : 0.4;
    const share =
      (button.isGuess ? guess : 1) * Math.sqrt(button.points.length / Math.max(1, controls / 6));
    const press = (): Input => bouts.pressOn(dice, button);
    return [
      [name, share * (this.#pressed.has(name) ? 5 : 25), () => bouts.tap(dice, press())],
      [`mash ${name}`, share * 1.2, () => this.#mash([press()], 24)],
      [`hold ${name}`, share * 0.15, () => bouts.hold(dice, [press()])],
    ];
  }

  #mash(inputs: Input[], most: number): Script {
    const dice = this.#dice;
    return bouts.bout(bouts.mash(dice, inputs, dice.spread(2, most)), dice.spread(1, 30));
  }

  #press(view: View): Input {
    const dice = this.#dice;
    const controls = view.buttons.filter(({ isGuess }) => !isGuess);
    const buttons = controls.length > 0 ? controls : view.buttons;
    if (buttons.length > 0 && dice.chance(controls.length > 0 ? 0.8 : 0.3))
      return bouts.pressOn(dice, dice.pick(buttons));
    return { type: "press", ...bouts.anyPoint(dice, view) };
  }

  /** Few keys at a time get further than all at once, where left undoes right. */
  #someKeys(keys: Weighted<string>, most: number): Input[] {
    const drawn = Array.from({ length: this.#dice.between(1, most) }, () =>
      this.#dice.weighted(keys),
    );
    return [...new Set(drawn)].map((key) => ({ type: "key", key }));
  }

  #stayingKeys(situation: Situation): Weighted<string> {
    return this.#keys.weighted.map(([key, weight]) => {
      const { tries, exits } = this.#history.get(idOf(situation, key)) ?? UNTRIED;
      const leaves = tries > 0 ? exits / tries > 0.5 : /^(Escape|Key[PQR])$/.test(key);
      return [key, leaves ? weight / 50 : weight];
    });
  }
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
