import { setMaxListeners } from "node:events";
import { expect, test, vi } from "vitest";
import { Tasks } from "./tasks.ts";

setMaxListeners(0);
vi.mock("../platform/natives.ts", () => ({ realNow: () => 0 }));

test("runs that overlap each get all their turns, in order", async () => {
  const tasks = new Tasks();
  const turns = [];
  const run = (name, then = () => {}) =>
    tasks.run(2, (index) => turns.push(`${name}${index}`) && index === 0 && then(), true);
  let inner: Promise<void> | undefined;
  const startInner = () => {
    inner = run("c");
  };
  await Promise.all([run("a", startInner), run("b")]);
  await inner;
  expect(turns).toEqual(["a0", "a1", "b0", "b1", "c0", "c1"]);
});
