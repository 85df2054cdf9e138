import { expect, test } from "vitest";
import { z } from "zod";
import { busInProcess } from "../../e2e/support/bus-in-process.ts";

const { game, command } = busInProcess();
command("spawn", (parameters) => parameters, {
  args: z.object({
    count: z.int().max(9).default(1),
    kind: z.enum(["Drone", "Dart"]),
    at: z.object({ x: z.number(), y: z.number().default(0) }).optional(),
    dry_fire: z.boolean().optional(),
    label: z.string(),
  }),
});

test("a command line or argv binds to a command's parameters", async () => {
  const result = { kind: "Dart", label: "big one", count: -2, at: { x: 1, y: 0 }, dry_fire: true };
  for (const request of [
    `spawn dart "big one" -2 '{"x":1}' true`,
    `\uFEFF# Comment\r\nSpawn --Dry-Fire DART \\\r\n  --count=-2 big\\ one --at '{"X":1}'\r\n`,
    { argv: ["spawn", "--at", '{"x":1}', "--dry_fire", "true", "--", "dart", "big one", "-2"] },
  ]) {
    expect(await game.exec(request)).toEqual({ success: true, result });
  }
  expect(await game.exec({ commandLine: "# Step\nEditor-Step 2", verbose: true })).toMatchObject({
    command: "editor_step",
    result: { frames: 2 },
  });
});

test("all that is wrong with a command line comes back at once, with the nearest names", async () => {
  expect(await game.exec(`spawn --knd dart --count 12 --at '{"x":"far","z":1}' --label`)).toEqual({
    success: false,
    errorCode: "invalid_parameters",
    error: expect.stringContaining(`Did you mean "kind"?`),
    argProblems: [
      { path: "", message: expect.stringContaining(`"knd"`), nearest: "kind" },
      { path: "label", message: expect.stringContaining("Needs a value") },
      expect.objectContaining({ path: "at", message: expect.stringContaining(`"z"`) }),
      { path: "count", message: expect.stringContaining("9") },
      { path: "at.x", message: `Expected a number, got "far".` },
    ],
  });
  expect((await game.exec("spawn drome --count many")).argProblems).toEqual([
    { path: "count", message: `Expected a number, got "many".` },
    { path: "kind", message: expect.stringContaining("Drone, Dart"), nearest: "Drone" },
    { path: "label", message: "Required, but missing." },
  ]);
  const table = [
    ["spawn 'dart", "invalid_request", "' at character 7 is never closed"],
    ["spawn \\", "invalid_request", "ends in a backslash"],
    [" # nothing", "invalid_request", "empty"],
    ["click Play", "unknown_command", "simulate_pointer. Commands"],
    ["wait_for --member a --value 1", "invalid_parameters", `--condition '{"member": …}'`],
    ["pause", "unknown_command", `"pause". Did you mean "editor_pause"?`],
    ["step 10", "unknown_command", `"step". Did you mean "editor_step"?`],
    [`wait_for '{"member":"a","value":1}' -async`, "invalid_parameters", "two hyphens: --async"],
    ["editor_step —frames 2", "invalid_parameters", "two hyphens: --frames"],
    ["help spwan", "unknown_command", `Did you mean "spawn"?`],
    ["spwan dart", "unknown_command", `Did you mean "spawn"?`],
    ["editor_pause now", "invalid_parameters", "takes no parameters"],
    [{ argv: ["spawn"], command: "spawn" }, "invalid_request", "exactly one of"],
    [{ argv: ["spawn", 3] }, "invalid_request", "argv[1]"],
    [
      `spawn dart a --at '${'{"x":'.repeat(70)}1${"}".repeat(70)}'`,
      "invalid_parameters",
      "64 levels",
    ],
    [`spawn ${"x".repeat(2 ** 20)}`, "too_large", "1 MiB"],
  ];
  for (const [request, errorCode, text] of table) {
    expect(await game.exec(request)).toMatchObject({
      errorCode,
      error: expect.stringContaining(text),
    });
  }
});

test("help lists the commands, or one command's parameters", async () => {
  expect((await game.exec("HELP")).result).toMatch(/^ +editor_step +Run an exact.*^ +spawn/ms);
  for (const line of ["help wait_for", "wait_for --help", "Wait-For 5 --HELP"])
    expect((await game.exec(line)).result).toMatch(/^wait_for: .*timeout_s/s);
  expect((await game.exec("spawn -- dart --help")).result.label).toBe("--help");
});

test("eval's code keeps its quotes, unless it is one quoted word", async () => {
  const table = [
    [`eval "5"===5`, { code: `"5"===5` }],
    [`eval "5" === 5`, { code: `"5" === 5` }],
    [`eval typeof app`, { code: "typeof app" }],
    [`eval log('a b') --target 3`, { code: "log('a b')", target: 3 }],
    [`eval --target=3 target.label + "!"`, { code: `target.label + "!"`, target: 3 }],
    [`eval "1 + 1"`, { code: "1 + 1" }],
    [`eval 'say("it'\\''s")'`, { code: `say("it's")` }],
    [`eval 1\\ +\\ 1`, { code: "1 + 1" }],
    [`eval target.x /Level`, { code: "target.x", target: "/Level" }],
    [`eval --code="1 + 1"`, { code: "1 + 1" }],
  ];
  for (const [line, result] of table) expect((await game.exec(line)).result, line).toEqual(result);
});
