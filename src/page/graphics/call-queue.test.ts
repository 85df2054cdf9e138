import fc from "fast-check";
import { expect, test } from "vitest";
import { CallQueue } from "./call-queue.ts";

/** A small WebGL: a parameter belongs to the texture that is bound to the active unit. */
class Context {
  state = { unit: 0, bound: [0, 0], parameters: [0, 0], data: [0, 0], uniforms: [0, 0] };
  /** The state that each draw into a texture saw, and that the last on the screen did. */
  seen = { lasting: [], screen: "" };
  calls = 0;

  activeTexture(unit) {
    this.state.unit = unit;
  }
  bindTexture(texture) {
    this.state.bound[this.state.unit] = texture;
  }
  texParameter(value) {
    this.state.parameters[this.state.bound[this.state.unit]] = value;
  }
  upload(bytes) {
    this.state.data.splice(0, bytes.length, ...bytes);
  }
  uniform({ at }, value) {
    this.calls++;
    this.state.uniforms[at] = value;
  }
  lasting() {
    this.seen.lasting.push(JSON.stringify(this.state));
  }
  screen() {
    this.seen.screen = JSON.stringify(this.state);
  }
}

const LOCATIONS = [{ at: 0 }, { at: 1 }];
const KINDS = { uniform: "values", lasting: "lasting", screen: "screen" };
const PARAMETERS = {
  upload: (choice, frame) => [Array(choice + 1).fill(frame)],
  uniform: (choice, frame) => [LOCATIONS[choice], frame],
};

function play(pictures, lazily) {
  const [owner, queue] = [new Context(), new CallQueue()];
  for (const [frame, picture] of pictures.entries()) {
    queue.skipPicture();
    for (const [name, choice] of picture) {
      const parameters = PARAMETERS[name]?.(choice, frame) ?? [choice];
      queue.push({ method: owner[name], owner, parameters, kind: KINDS[name] ?? "state" });
      if (!lazily) queue.flush();
    }
    queue.endScratch();
  }
  queue.flush();
  return owner;
}

const setter = fc.constantFrom("activeTexture", "bindTexture", "texParameter", "upload", "uniform");
const name = fc.oneof({ arbitrary: setter, weight: 15 }, fc.constant("lasting"));
const calls = fc.array(fc.tuple(name, fc.nat(1)), { maxLength: 5 });
const picture = fc.tuple(calls, calls).map(([a, b]) => [...a, ["screen", 0], ...b]);
const repeats = fc.tuple(picture, fc.integer({ min: 1, max: 7 }));

test("whatever is dropped, the last picture and every lasting draw see the same state", () => {
  fc.assert(
    fc.property(fc.array(repeats, { maxLength: 4 }), (runs) => {
      const pictures = runs.flatMap(([one, times]) => Array(times).fill(one));
      const [lazy, eager] = [play(pictures, true), play(pictures, false)];
      expect([lazy.state, lazy.seen]).toEqual([eager.state, eager.seen]);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test("a thousand like pictures cost the calls of four", () => {
  const pictures = Array(1000).fill([["uniform", 0]]);
  expect(play(pictures, true).calls).toBe(4);
});
