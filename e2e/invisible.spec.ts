import { expect, test } from "./support/differential.ts";
import { canvasGame } from "./support/pages.ts";

test("a page observes the same with the harness as without it", async ({ differential }) => {
  const seen = await differential({
    html: canvasGame(`state.keys = []; onkeydown = ({ code }) => state.keys.push(code);`),
    probes: {
      "a key": {
        real: (page) => page.keyboard.press("a"),
        ours: (game) => game.call("simulate_key", { key: "a" }),
        observe: `() => state.keys.splice(0)`,
      },
      "timer order": `async () => {
        const order = [];
        for (const delay of [20, 0, 10]) setTimeout(() => order.push(delay), delay);
        await sleep(20);
        return order;
      }`,
    },
  });
  expect(seen).toEqual({ "a key": ["KeyA"], "timer order": [0, 10, 20] });
});
