import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { CommandQueue } from "./queue.ts";

afterEach(() => vi.useRealTimers());

const action = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      type: fc.constant("submit"),
      takesTurn: fc.boolean(),
      offeredAlone: fc.boolean(),
      timeoutMs: fc.constantFrom(undefined, 10, 50),
      slow: fc.boolean(),
    }),
  },
  {
    weight: 3,
    arbitrary: fc.record({ type: fc.constantFrom("cancel", "finish", "deliver"), pick: fc.nat() }),
  },
  { weight: 2, arbitrary: fc.record({ type: fc.constantFrom("stall", "tick") }) },
);

/** A queue and a page whose messages arrive only when the test delivers them. */
function simulate() {
  const [calls, ran, inbox, unfinished] = [[], [], [], new Set()];
  let stalled = false;
  const succeed = (id) => queue.finish(id, { success: true, result: id });
  const run = (offered) => {
    const slow = offered.findIndex(({ parameters }) => parameters.slow);
    const taken = slow < 0 ? offered : offered.slice(0, slow + 1);
    for (const { id, parameters } of taken) {
      ran.push(id);
      if (parameters.slow) unfinished.add(id);
      else succeed(id);
    }
    return taken.length;
  };
  const queue = new CommandQueue({
    run: (offered) => new Promise((resolve) => inbox.push(() => resolve(run(offered)))),
    abort: () => {},
    stall: () => (stalled ? "The game is stalled." : undefined),
  });
  const actions = {
    submit: ({ slow, ...rest }) => {
      const answers = [];
      const answer = (outcome) => answers.push(outcome);
      calls.push({
        answers,
        call: queue.submit({ ...rest, command: "c", parameters: { slow }, answer }),
      });
    },
    cancel: ({ pick }) => calls.length > 0 && queue.cancel(calls[pick % calls.length].call),
    finish: ({ pick }) => {
      const id = [...unfinished][pick % unfinished.size];
      if (!stalled && unfinished.delete(id)) succeed(id);
    },
    deliver: () => stalled || inbox.shift()?.(),
    stall: ({ to = !stalled }) => {
      stalled = to;
      queue.advance();
    },
    tick: () => vi.advanceTimersByTime(20),
  };
  const act = async (step) => {
    actions[step.type](step);
    for (let turn = 0; turn < 5; turn++) await undefined;
  };
  return { act, calls, ran };
}

test("any mix of submit, cancel, timeout and stall gives each call exactly one true answer", async () => {
  vi.useFakeTimers();
  const property = fc.asyncProperty(
    fc.array(action, { maxLength: 60, size: "max" }),
    async (steps) => {
      const { act, calls, ran } = simulate();
      for (const step of [...steps, { type: "stall", to: false }]) await act(step);
      for (let round = 0; round < 2 * calls.length; round++) {
        await act({ type: "deliver" });
        await act({ type: "finish", pick: 0 });
      }
      expect(vi.getTimerCount()).toBe(0);
      expect(new Set(ran).size).toBe(ran.length);
      for (const { call, answers } of calls) {
        expect(answers).toHaveLength(1);
        const [{ success, details }] = answers;
        if (success) expect(ran).toContain(call.id);
        else if (!details.started) expect(ran).not.toContain(call.id);
      }
      const inLine = ran.filter((id) => calls[id - 1].call.takesTurn);
      expect(inLine).toEqual(inLine.toSorted((a, b) => a - b));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
