import { expect, test } from "vitest";
import { z } from "zod";
import { busInProcess } from "../../e2e/support/bus-in-process.ts";

const names = ({ commands }) => commands.map(({ name }) => name);

test("a wrong declaration is refused with all that is wrong, and leaves nothing behind", async () => {
  const { game, command, register } = busInProcess();
  command("mine", () => 1);
  const table = [
    [() => register("x", "Does x.", () => {}), /one object/],
    [() => register({ name: "two words" }), /name must.*description must.*handler must/],
    [() => command("x", () => {}, { tags: "level" }), /tags must be a list/],
    [() => command("x", () => {}, { runtimeOnly: "yes" }), /runtimeOnly must be true or false/],
    [() => command("x", () => {}, { args: { n: z.int() } }), /args must be a zod schema/],
    [() => command("x", () => {}, { args: z.string() }), /args must be an object schema/],
    [() => command("x", () => {}, { parameters: z.object({}) }), /Rename parameters to args/],
    [() => command("Mine", () => {}), /"mine" exists. Unregister it first/],
    [() => command("editor-step", () => {}), /"editor_step" exists. It comes from sameframe/],
  ];
  for (const [declare, message] of table) expect(declare).toThrow(message);
  expect(names(await game.commands({ query: "for a test." }))).toEqual(["mine"]);
});

test("the catalog filters, groups and pages", async () => {
  const { game, command } = busInProcess();
  command("a", () => {}, { tags: ["Level"], package: "maps" });
  command("b", () => {}, { tags: ["level/spawn", "cheats"] });
  command("c", () => {}, { tags: ["levelling"], runtimeOnly: true });
  command("d", () => {});

  const query = "For a TEST.";
  expect(names(await game.commands({ tag: "LEVEL/" }))).toEqual(["a", "b"]);
  expect(
    await game.commands({ query, detail: "compact", offset: "1", limit: "1", tag: "" }),
  ).toEqual({
    commands: [
      { name: "b", description: "For a test.", tags: ["level/spawn", "cheats"], package: "game" },
    ],
    count: 1,
    total: 4,
  });
  expect(await game.commands({ query, group_by: "package" })).toMatchObject({
    groups: [
      { package: "game", count: 3 },
      { package: "maps", commands: [{ name: "a", schema: { type: "object" } }] },
    ],
  });
  expect((await game.commands({ query, group_by: "tag" })).groups).toMatchObject([
    { tag: "", commands: [{ name: "d" }] },
    { tag: "cheats", commands: [{ name: "b" }] },
    {
      tag: "level",
      count: 2,
      commands: [{ name: "a" }],
      children: [{ tag: "level/spawn", commands: [{ name: "b" }], children: [] }],
    },
    { tag: "levelling", commands: [{ name: "c" }] },
  ]);
  await expect(game.commands({ detail: "brief", limit: "-1", tags: "x" })).rejects.toThrow(
    /Did you mean "tag".*full, compact.*limit/,
  );
});

test("in the editor a runtimeOnly command is unlisted but runs, and a background one passes the queue", async () => {
  const { game, command } = busInProcess({ mode: "editor" });
  let release: (result: string) => void;
  command("hidden", () => "ran", { runtimeOnly: true });
  command(
    "hold",
    () =>
      new Promise((resolve) => {
        release = resolve;
      }),
  );
  command("release", () => release("released"), { mainThreadRequired: false });
  expect(names(await game.commands({ query: "for a test." }))).toEqual(["hold", "release"]);
  expect(await game.call("hidden")).toBe("ran");
  const held = game.call("hold");
  await expect.poll(() => release).toBeDefined();
  await game.call("release");
  expect(await held).toBe("released");
});

test("an async check is refused as that, and a check that throws keeps its own error", async () => {
  const { game, command } = busInProcess();
  const checkedBy = (check) => ({ args: z.object({ n: z.int().refine(check) }) });
  command(
    "late",
    () => {},
    checkedBy(async () => true),
  );
  command(
    "broken",
    () => {},
    checkedBy(() => {
      throw new Error("no table");
    }),
  );
  expect(await game.exec("late 1")).toMatchObject({
    errorCode: "invalid_command",
    error: expect.stringContaining("async check"),
  });
  expect(await game.exec("broken 1")).toMatchObject({
    errorCode: "command_failed",
    error: "no table",
  });
});
