import { expect, test, vi } from "vitest";
import { anyEngine } from "./any-engine.ts";

function fake(name) {
  const game = { starting: false, running: false, render: () => {}, change: (_) => {} };
  const adapter = (host) => {
    game.render = host.rendered;
    return {
      scene: { stage: () => name, onChange: (listener) => (game.change = listener) },
      pointer: { surface: () => name },
      describe: () => (game.running ? name : undefined),
      isStarting: () => game.starting,
      canvas: () => name,
    };
  };
  return Object.assign(game, { adapter });
}

test("the adapter whose engine appears first serves the parts that features already hold", () => {
  const [first, second] = [fake("first"), fake("second")];
  const [rendered, changed] = [vi.fn(), vi.fn()];
  const engine = anyEngine([first.adapter, second.adapter], { rendered });
  const { scene, pointer } = engine;
  scene.onChange(changed);
  expect([engine.describe(), engine.isStarting()]).toEqual([undefined, false]);

  second.starting = true;
  expect(engine.isStarting()).toBe(true);
  second.running = true;
  second.render();
  second.change("label");
  first.running = true;
  first.render();
  expect([engine.describe(), engine.canvas(), scene.stage(), pointer.surface()]).toEqual(
    Array(4).fill("second"),
  );
  expect(rendered).toHaveBeenCalledOnce();
  expect(changed).toHaveBeenCalledWith("label");
});
