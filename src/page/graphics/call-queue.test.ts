import fc from "fast-check";
import { expect, test } from "vitest";
import { CallQueue, MOST_LIVE } from "./call-queue.ts";
import { Area, AreaRead, EVERYWHERE, STATE, Write } from "./effect.ts";

const WIDTH = 4;

/** A small GPU with three images of four pixels. Each pixel spells out all that went into it. */
class Machine {
  images = [0, 1, 2].map(() => Array(WIDTH).fill("0"));
  selected = 0;
  uniforms = ["", ""];
  calls = 0;
  queue = new CallQueue();
  #selector = {};
  #uniforms = [{}, {}];
  #lastSelected = 0;

  #push(method, writes, reads, readsAllState, areaRead) {
    const counted = () => {
      this.calls++;
      method();
    };
    const effect = { writes, reads, readsAllState, areaRead };
    this.queue.push({ method: counted, owner: this, parameters: [], effect, payload: undefined });
  }

  #set(resource, reads, method) {
    this.#push(method, [new Write(resource, STATE, EVERYWHERE, true)], reads, false);
  }

  select({ from }) {
    this.#lastSelected = from % 2;
    this.#set(this.#selector, [], () => (this.selected = from % 2));
  }

  uniform(_, id) {
    const set = () => (this.uniforms[this.selected] = id);
    this.#set(this.#uniforms[this.#lastSelected], [this.#selector], set);
  }

  #paint({ to, left, right }, overwrites, reads, colour) {
    const image = this.images[to];
    const paint = () => {
      const source = hash(`${this.uniforms} ${reads}`);
      for (let x = left; x < right; x++) image[x] = colour(source, image[x], x);
    };
    this.#push(paint, [new Write(image, "", new Area(left, 0, right, 1), overwrites)], reads, true);
  }

  clear(step, id) {
    this.#paint(step, true, [], (source) => `${id} ${source}`);
  }

  blend(step, id) {
    this.#paint(step, false, [this.images[step.from]], (...all) => hash(`${id} ${all}`));
  }

  /** It fills its area, but has to be asked. */
  pass(step, id) {
    const colour = (source) => `${id} ${source}`;
    this.#paint(step, () => true, [this.images[step.from]], colour);
  }

  /** A pass that reads only the area that it fills. */
  copy({ to, from, left, right }) {
    if (to === from) return;
    const [target, source, area] = [
      this.images[to],
      this.images[from],
      new Area(left, 0, right, 1),
    ];
    const copy = () => target.splice(left, right - left, ...source.slice(left, right));
    this.#push(copy, [new Write(target, "", area, true)], [], true, new AreaRead(source, "", area));
  }

  /** It replaces every other pixel. */
  upload(step, id) {
    const colour = (_, old, x) => (x % 2 ? old : id);
    this.#paint(step, `${step.left} ${step.right}`, [], colour);
  }
}

const hash = (text) => [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0, 7);

const step = fc.record({
  name: fc.constantFrom("select", "uniform", "clear", "blend", "pass", "copy", "copy", "upload"),
  to: fc.nat(2),
  from: fc.nat(2),
  left: fc.constantFrom(0, 0, 1),
  right: fc.constantFrom(WIDTH, WIDTH, 2),
});

function play(steps, deferred) {
  const machine = new Machine();
  for (const [id, one] of steps.entries()) {
    machine[one.name](one, id);
    if (!deferred) machine.queue.runAll();
  }
  machine.queue.flush();
  return machine;
}

test("whatever is dropped, every image and all state end as if each call had run", () => {
  const endOf = ({ images, selected, uniforms }) => ({ images, selected, uniforms });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30, size: "max" }), (steps) => {
      expect(endOf(play(steps, true))).toEqual(endOf(play(steps, false)));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

const whole = (name, to, from) => ({ name, to, from, left: 0, right: WIDTH });
const repeated = (frames, ...steps) => Array(frames).fill(steps).flat();

test("of many frames that draw through a texture, only the last one's calls run", () => {
  const frame = [whole("uniform"), whole("clear", 1), whole("pass", 2, 1), whole("pass", 0, 2)];
  expect(play(repeated(5000, ...frame), true).calls).toBe(frame.length);
});

test("a texture that is drawn into without a clear keeps every draw, and what each one read", () => {
  const frame = [whole("clear", 1), whole("blend", 2, 1), whole("pass", 0, 2)];
  expect(play(repeated(100, ...frame), true).calls).toBe(2 * 100 + 1);
});

test("a smaller pass leaves the larger one before it live", () => {
  const smaller = { ...whole("pass", 0, 1), right: 2 };
  expect(play([...repeated(9, whole("pass", 0, 1)), ...repeated(9, smaller)], true).calls).toBe(2);
});

test("passes of two shapes through one texture keep each other live only if they may read all of it", () => {
  const shapes = [{ left: 1 }, { right: 2 }];
  const callsOf = (name) => {
    const through = (shape) =>
      [whole(name, 1, 2), whole(name, 2, 1), whole(name, 1, 2)].map((one) => ({
        ...one,
        ...shape,
      }));
    const frame = shapes.flatMap((shape) => [whole("clear", 2), ...through(shape)]);
    return play(repeated(100, ...frame), true).calls;
  };
  expect([callsOf("pass"), callsOf("copy")]).toEqual([800, 8]);
});

test.each([
  ["calls", 5 * MOST_LIVE.calls, 0, 2.1 * MOST_LIVE.calls],
  ["bytes", 1000, MOST_LIVE.bytes / 100, 210],
])("live %s do not pile up", (_, count, bytes, most) => {
  const queue = new CallQueue();
  const effect = { writes: [], reads: [], readsAllState: false };
  let [waiting, peak] = [0, 0];
  const payload = { bytes, release: () => waiting-- };
  for (let pushed = 0; pushed < count; pushed++) {
    peak = Math.max(peak, ++waiting);
    queue.push({ method: () => {}, owner: queue, parameters: [], effect, payload });
  }
  expect(peak).toBeLessThan(most);
});
