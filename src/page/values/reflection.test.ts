import { expect, test } from "vitest";
import { changesWhenRead } from "./reflection.ts";

const withGetter = (body: string) => Object.defineProperty({}, "it", { get: new Function(body) });

test.each([
  ["return this.next++", true],
  ["return ++lastId", true],
  ["let id = 0; return this.id--", true],
  ["return (this.age += 1)", true],
  ["return this.queue.shift()", true],
  ["return Math.random() < this.luck", true],
  ["return (this._size ??= this.measure())", false],
  ["let n = 0, at = this.head; while ((at = at.next)) n++; return n", false],
  ["let sum = 0; for (var i = 0; i < 3; i++) sum += this.all[i]; return sum", false],
  ['return this.style["--tint"]', false],
])("whether a getter changes the game: %s", (body, changes) => {
  expect(changesWhenRead(withGetter(body), "it")).toBe(changes);
});
