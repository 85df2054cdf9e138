/**
 * The scene that the conformance suite checks, built on any engine. It runs in the page.
 *
 * To put an adapter under the suite, add a file to `fixtures` that calls `show` with a `Fixture`.
 * One whose name ends in `.slow.ts` runs only with the slow tests.
 */

type Feature =
  "canvas" | "label" | "text" | "texture" | "groups" | "picking" | "editing" | "sceneView";

/** Positions are of the top left corner, in CSS pixels. Later objects are in front. */
export interface Fixture<Item> {
  /** What `renderer` in the status starts with. */
  renderer: string;
  lacks?: Feature[];
  /** Makes a black 200x100 canvas, adds it to the body, and calls `update` before each render. */
  start(update: () => void): unknown;
  /** A square that shows the image at `url`. With picking, it calls `onPress`. */
  square(
    options: { label: string; url: string; size: number; onPress(): void },
    parent?: Item,
  ): Item | Promise<Item>;
  group?(label: string): Item;
  /** About 12 pixels high. */
  text?(text: string): Item;
  place(item: Item, x: number, y: number): void;
  setVisible(item: Item, visible: boolean): void;
  remove(item: Item): void;
}

export function show<Item>(fixture: Fixture<Item>) {
  const items = {};
  /** A test fills `plan` with one function, or nothing, for each coming frame. */
  const state = { pressed: [], plan: [] };
  Object.assign(window, { fixture, items, state });

  async function build() {
    await fixture.start(() => state.plan.shift()?.());
    const level = fixture.group?.("level");
    const squares = [
      ["hero", 20, 10, 20, level],
      ["buried", 70, 20, 10],
      ["lid", 60, 10, 30],
      ["ghost", 110, 10, 20],
      ["away", 400, 10, 20],
    ] as const;
    for (const [label, x, y, size, parent] of squares) {
      const onPress = () => state.pressed.push(label);
      items[label] = await fixture.square(
        { label, url: `/art/${label}.png`, size, onPress },
        parent,
      );
      fixture.place(items[label], x, y);
    }
    fixture.setVisible(items.ghost, false);
    if (fixture.text) fixture.place(fixture.text("Don’t save"), 20, 60);
    Object.assign(items, { level });
  }
  window.sameframe.holdReady(build());
}
