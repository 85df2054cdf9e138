import { expect, test } from "vitest";
import { z } from "zod";
import { settle } from "../../common/envelope.ts";
import { BUILT_INS } from "../../protocol/commands/index.ts";
import { Signal } from "../../util/signal.ts";
import { Executor } from "../commands/executor.ts";
import { Registry } from "../commands/registry.ts";
import { addBatch } from "./batch.ts";

function setUp() {
  const state = { gold: 0 };
  const registry = new Registry({ link: { events: [] }, play: { exiting: new Signal() } });
  const sceneChanged = new Signal();
  const executor = new Executor({ registry, sceneChanged, serialize: (result) => result });
  for (const spec of BUILT_INS) registry.addBuiltIn(spec, () => null);
  const clock = { frames: { count: 1 }, hold: () => () => {} };
  addBatch(registry, executor, { clock, scene: {}, sceneChanged });
  registry.register({
    name: "earn",
    description: "Earns.",
    undoable: true,
    args: z.object({ amount: z.int() }),
    async handler({ amount }, { recordUndo }) {
      const redo = () => (state.gold += amount);
      recordUndo({ redo, undo: () => (state.gold -= amount) });
      redo();
      if (amount < 0) throw new Error("No debts.");
      return { gold: state.gold };
    },
  });
  const context = { signal: new AbortController().signal, progress() {}, warn() {} };
  return {
    state,
    batch: (parameters) => settle(() => executor.execute("batch", parameters, context)),
  };
}

const earn = (amount, id?) => ({ id, command: "earn", params: { amount } });

test("a failure undoes a transaction, and no other batch", async () => {
  const { state, batch } = setUp();
  const operations = [earn(1), earn(-1), earn(10)];
  expect(await batch({ operations })).toMatchObject({
    errorCode: "batch_failed",
    details: {
      rolledBack: true,
      results: [{ success: true }, { error: "No debts." }, { skipped: true }],
    },
  });
  expect(await batch({ operations, dry_run: true })).toMatchObject({ result: { dryRun: true } });
  expect(await batch({ operations: [earn(1), earn("$0.silver")] })).toMatchObject({
    details: { results: [{}, { errorCode: "invalid_reference" }] },
  });
  expect(state.gold).toBe(0);
  await batch({ operations, transactional: false, on_error: "continue" });
  expect(state.gold).toBe(11);
});

test.each([
  [{ command: "wait_for" }, "not_batchable"],
  [{ command: "wait_status", params: { wait_id: "w", block: true } }, "not_batchable"],
  [{ command: "editor_step" }, "not_batchable"],
  [{ command: "undo" }, "not_batchable"],
  [{ command: "editor_pause" }, "not_batchable_transactional"],
  [{ command: "set_time_settings" }, "confirmation_required"],
  [{ command: "eran" }, "unknown_command"],
  [earn("lots"), "invalid_parameters"],
  [earn(1, "first"), "invalid_parameters"],
  [earn("$later.gold"), "invalid_reference"],
])("%j is refused before anything runs", async (operation, errorCode) => {
  const { state, batch } = setUp();
  expect(await batch({ operations: [earn(1, "first"), operation] })).toMatchObject({
    errorCode,
    details: { problems: [{ index: 1 }] },
  });
  expect(state.gold).toBe(0);
});

test("a batch that is too long is told the limit", async () => {
  const { error } = await setUp().batch({ operations: Array(201).fill(earn(1)) });
  expect(error).toContain("1 to 200");
});
